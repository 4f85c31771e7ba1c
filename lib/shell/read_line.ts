import { readBash } from "./bash/read_bash.ts";
import { readCmd } from "./cmd/read_cmd.ts";
import type { Command, Dialect } from "./command.ts";
import { countersIn } from "./counters.ts";
import { countUsage, nested } from "./limits.ts";
import { readPowershell } from "./powershell/read_powershell.ts";
import type { Lines, Scope } from "./scope.ts";

const READERS = { bash: readBash, powershell: readPowershell, cmd: readCmd };

/** What a command line would do. */
interface Line {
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
    counters: new Set(),
    inLoop: false,
    inBranch: false,
    pipeline: { inputs: [], outputs: [] },
    depth: 0,
    commands: [],
    usage: { commands: 0, characters: 0, paths: 0 },
    readScript,
  };
  readScript(dialect, text, scope);
  return { commands: scope.commands, cwd: scope.cwd };
}

function readScript(dialect: Dialect, text: string, scope: Scope, input?: Lines): Lines {
  countUsage(scope.usage, "characters", text.length);
  for (const name of countersIn(text)) scope.counters.add(name);
  return nested(scope, () => READERS[dialect](text, scope, input));
}
