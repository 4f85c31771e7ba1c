import { expandTilde, type Lines, type Scope } from "../scope.ts";
import { withWildcards } from "../words.ts";
import { bindParameters, type BoundParameters } from "./bind_parameters.ts";
import type { Cmdlet } from "./cmdlet_of.ts";

/** A cmdlet's arguments, with its paths picked out. `positional` holds those that are left. */
export interface CmdletCall extends BoundParameters {
  /** What it works on, from a parameter or from the pipeline. */
  paths: string[];
  /** The destination of a move or a copy, or the name of a new or renamed item. */
  target?: string;
  /** The text that it writes, if it is one that does. */
  content: Lines;
}

/** For these, what comes down the pipeline is the text to write. Others take it for paths. */
const WRITE_THEIR_INPUT = new Set<Cmdlet>(["set-content", "add-content", "out-file", "tee-object"]);
/** PowerShell's drives that hold no files. */
const OTHER_DRIVE = /^(?:env|variable|alias|function):/i;

/** Sorts the arguments of a cmdlet. */
export function cmdletCall(cmdlet: Cmdlet, args: string[][], scope: Scope, input?: Lines): CmdletCall {
  const { named, positional } = bindParameters(args, cmdlet === "get-childitem" ? ["name"] : []);
  const withHome = (values: string[] = []): string[] => values.map((value) => expandTilde(scope, value));

  // Wildcards count in -Path, which is also the first position, but not in -LiteralPath or in piped items.
  const piped = WRITE_THEIR_INPUT.has(cmdlet) ? undefined : input;
  const literals = named.get("literalpath") ?? piped;
  let patterns = named.get("path") ?? named.get("filepath");
  if (!patterns && !literals) patterns = positional.shift();
  const paths = patterns ? withHome(patterns).map(withWildcards) : withHome(literals);

  const targets = named.get("destination") ?? named.get("newname") ?? named.get("name") ?? positional[0];
  return {
    named,
    positional,
    paths: paths.filter((path) => !OTHER_DRIVE.test(path)),
    target: withHome(targets)[0],
    content: named.get("value") ?? input ?? positional[0] ?? [],
  };
}
