import { readBash } from "./bash/read_bash.ts";
import { readCmd } from "./cmd/read_cmd.ts";
import { readPowershell } from "./powershell/read_powershell.ts";
import { type Command, type Dialect, nested, type Scope, spend } from "./scope.ts";

const READERS = { bash: readBash, powershell: readPowershell, cmd: readCmd };

/** What a command line would do. */
export interface Line {
  commands: Command[];
  /** The working folder at its end, relative to its start unless it changed to an absolute one. */
  cwd: string;
}

/**
 * The simple commands that a line would run. `start` is its working folder, and `environment` holds the variables that
 * are known. Nothing is run. Throws `TooComplex` past the limits.
 */
export function readLine(
  dialect: Dialect,
  text: string,
  start: string,
  environment: Record<string, string> = {},
): Line {
  const scope: Scope = {
    start,
    cwd: "",
    previousFolders: [],
    variables: new Map(Object.entries(environment).map(([name, value]) => [name, [value]])),
    looping: false,
    branching: false,
    depth: 0,
    commands: [],
    spent: { characters: 0, paths: 0 },
    read(dialect, text, scope, input) {
      spend(scope, "characters", text.length);
      return nested(scope, () => READERS[dialect](text, scope, input));
    },
  };
  scope.read(dialect, text, scope);
  return { commands: scope.commands, cwd: scope.cwd };
}
