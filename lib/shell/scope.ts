import { inFolder, MANY, MAX_WORDS, UNKNOWN } from "./words.ts";

/** The languages of command lines. */
export type Dialect = "bash" | "powershell" | "cmd";

/** What a command does to a path. "replace" drops a file's content; "write" adds to it or changes it. */
export interface FileEffect {
  action: "delete" | "trash" | "move" | "replace" | "write" | "mkdir" | "wipe";
  path: string;
  /** Whether a folder goes with all in it. "known": only if the path is seen to be one. */
  recursive?: boolean | "known";
  /** Where a move leads. */
  to?: string;
  /** The path is where something is moved or copied to, so it may be a folder. */
  isTarget?: boolean;
  /** What the path would mean if an earlier `cd` had failed, and the line had gone on. */
  ifCdFailed?: string;
}

/** A simple command that a line would run, with its wrappers taken off. Paths are relative to the line's start. */
export interface Command {
  /** In lower case, without folder and extension. */
  name: string;
  args: string[];
  cwd: string;
  effects: FileEffect[];
}

/** What a command prints or is fed, line by line. */
export type Lines = string[];

/** The state of a shell as it reads a line. A subshell has a copy. */
export interface Scope {
  /** The absolute folder in which the line starts. `cwd` is relative to it. */
  start: string;
  cwd: string;
  previousFolders: string[];
  /** Each variable with the values that it may have. */
  variables: Map<string, string[]>;
  /** The working folder before a `cd` whose failure would not end the line. */
  cwdIfFailed?: string;
  looping: boolean;
  /** Within a branch that may not run. */
  branching: boolean;
  depth: number;
  /** Shared by all copies. */
  commands: Command[];
  spent: { characters: number; paths: number };
  read: (dialect: Dialect, text: string, scope: Scope, input?: Lines) => Lines;
}

const MAX_DEPTH = 60;
const MAX_COMMANDS = 20_000;
const BUDGET = { characters: 2_000_000, paths: 2000 };
const MAX_VALUE = 20_000;

/** Thrown for a line that is past the limits. */
export class TooComplex extends Error {}

/** Runs `work` one level of nesting deeper. */
export function nested<T>(scope: { depth: number }, work: () => T): T {
  if (++scope.depth > MAX_DEPTH) throw new TooComplex(`nested more than ${MAX_DEPTH} deep`);
  const result = work();
  scope.depth--;
  return result;
}

/** Counts text that is parsed, again at each level of nesting, or paths that are changed. */
export function spend({ spent }: Scope, what: keyof typeof BUDGET, count: number): void {
  if ((spent[what] += count) > BUDGET[what]) throw new TooComplex(`more than ${BUDGET[what]} ${what}`);
}

/** Sets a variable. A value that keeps doubling is given up on. */
export function assign({ variables, branching }: Scope, name: string, given: string[]): void {
  const values = branching ? [...new Set([...variables.get(name) ?? [], ...given])] : given;
  variables.set(
    name,
    values.length > MAX_WORDS ? [MANY] : values.map((value) => value.length > MAX_VALUE ? UNKNOWN : value),
  );
}

/** Runs `work` as the body of a loop, where one unknown value may be another each time. */
export function looping<T>(scope: Scope, work: () => T): T {
  return under(scope, "looping", work);
}

/** Runs `work` as branches, after which a variable may have the value of any. */
export function branching<T>(scope: Scope, work: () => T): T {
  return under(scope, "branching", work);
}

function under<T>(scope: Scope, flag: "looping" | "branching", work: () => T): T {
  const before = scope[flag];
  scope[flag] = true;
  const result = work();
  scope[flag] = before;
  return result;
}

/** Runs one statement. The next runs even if a `cd` in this one fails, unless the script then exits. */
export function statement<T>(scope: Scope, work: () => T): T {
  const [cwd, count] = [scope.cwd, scope.commands.length];
  const result = work();
  if (scope.cwd === cwd) return result;
  const stops = scope.commands.some(({ name, args }, index) =>
    name === "set"
      ? /^-\w*e/.test(args[0])
      : index >= count && (/^(?:exit|return)$/.test(name) || args.includes("Stop"))
  );
  if (!stops) scope.cwdIfFailed ??= cwd;
  return result;
}

/** A scope whose changes do not reach its parent. */
export function subshell(scope: Scope): Scope {
  return { ...scope, previousFolders: [], variables: new Map(scope.variables) };
}

/** Notes that a command would run. */
export function record(scope: Scope, name: string, args: string[], effects: FileEffect[] = []): void {
  if (scope.commands.length >= MAX_COMMANDS) throw new TooComplex(`more than ${MAX_COMMANDS} commands`);
  spend(scope, "paths", effects.length);
  const place = (path: string) => inFolder(scope.cwd, scope.looping ? path.replaceAll(UNKNOWN, MANY) : path);
  const placed = effects.filter(({ path }) => !/^(?:|nul|\/dev\/null)$/i.test(path))
    .map((effect) => ({
      ...effect,
      path: place(effect.path),
      to: effect.to && place(effect.to),
      ifCdFailed: scope.cwdIfFailed === undefined ? undefined : inFolder(scope.cwdIfFailed, effect.path),
    }));
  scope.commands.push({ name, args, cwd: scope.cwd, effects: placed });
}

/** A variable's values. Windows' shells find the environment's names in any letter case. */
export function variable({ variables }: Scope, name: string): string[] {
  return variables.get(name) ?? variables.get(name.toUpperCase()) ?? [UNKNOWN];
}

/** A word with a leading `~` replaced. */
export function withHome(scope: Scope, word: string): string {
  return word.replace(/^~(?=[\\/]|$)/, () => variable(scope, "HOME")[0]);
}

/** The working folder as a word. */
export function here({ start, cwd }: Scope): string {
  return inFolder(start, cwd || ".");
}
