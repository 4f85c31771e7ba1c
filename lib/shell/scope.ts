import type { Command, Dialect, FileEffect } from "./command.ts";
import type { Usage } from "./limits.ts";
import { inFolder, MAX_WORDS, UNKNOWN, UNKNOWN_LIST } from "./words.ts";

/** What a command prints or is fed, line by line. */
export type Lines = string[];

/** The state of a shell as it reads a line. A subshell has a copy. */
export interface Scope {
  /** The absolute folder in which the line starts. */
  start: string;
  /** The working folder, relative to `start` unless the line has changed to an absolute one. */
  cwd: string;
  /** The folders to which `cd -` and `popd` go back, the latest last. */
  previousFolders: string[];
  /** The working folder before a `cd` whose failure would not end the line. */
  cwdIfCdFailed?: string;
  /** Each variable with the values that it may have. */
  variables: Map<string, string[]>;
  /** The variables that the line counts up or down, in lower case. Shared by all copies. */
  counters: Set<string>;
  /** Within the body of a loop, which is read once for all the matches of a pattern. */
  inLoop: boolean;
  /** The value for which the latest loop is being read. */
  loopItem?: string;
  /** Whether Bash takes two stars for any number of folders. */
  hasGlobstar?: boolean;
  /** The files that the pipeline being read takes in, and those that it empties as it starts. */
  pipeline: { inputs: string[]; outputs: FileEffect[] };
  /** Within a branch that may not run. */
  inBranch: boolean;
  depth: number;
  /** The commands found so far. Shared by all copies. */
  commands: Command[];
  /** Shared by all copies. */
  usage: Usage;
  /** Reads the script of an inner shell. It is handed in because the readers of the dialects call each other. */
  readScript: (dialect: Dialect, text: string, scope: Scope, input?: Lines) => Lines;
}

const MAX_VALUE_LENGTH = 20_000;
const NUMBER = /^\d+$/;

/** A scope whose changes do not reach its parent. */
export function subshell(scope: Scope): Scope {
  return { ...scope, previousFolders: [], variables: new Map(scope.variables) };
}

/** The values that a variable may have. Windows' shells find the environment's names in any letter case. */
export function variableValues(scope: Scope, name: string): string[] {
  return scope.variables.get(name) ?? scope.variables.get(name.toUpperCase()) ?? [UNKNOWN];
}

/** Sets a variable. Within a branch it may also keep its old values. The number in a counter is unknown. */
export function assignVariable(scope: Scope, name: string, assigned: string[]): void {
  const before = scope.variables.get(name) ?? [];
  const isCounter = scope.counters.has(name.toLowerCase());
  const added = assigned.map((value) => isCounter && NUMBER.test(value) ? UNKNOWN : value);
  const values = scope.inBranch ? [...new Set([...before, ...added])] : added;
  scope.variables.set(name, withinBounds(values));
}

/** Gives up on values that keep doubling, as after `a=$a$a` many times over. */
function withinBounds(values: string[]): string[] {
  if (values.length > MAX_WORDS) return [UNKNOWN_LIST];
  return values.map((value) => value.length > MAX_VALUE_LENGTH ? UNKNOWN : value);
}

/** A word with a leading `~` replaced by the home folder. */
export function expandTilde(scope: Scope, word: string): string {
  return word.replace(/^~(?=[\\/]|$)/, () => homeFolder(scope));
}

/** What `~` stands for. */
export function homeFolder(scope: Scope): string {
  return variableValues(scope, "HOME")[0];
}

/** The working folder as an absolute path. */
export function workingFolder(scope: Scope): string {
  return inFolder(scope.start, scope.cwd || ".");
}

/** Changes the working folder. */
export function enterFolder(scope: Scope, folder: string): void {
  scope.previousFolders.push(scope.cwd);
  scope.cwd = inFolder(scope.cwd, folder);
}

/** Goes back to the folder before the last change, which is unknown if that change was not in this line. */
export function returnToPreviousFolder(scope: Scope): void {
  scope.cwd = scope.previousFolders.pop() ?? UNKNOWN;
}

// Conditions are never decided: every branch is read, and every loop whatever its condition.

/** `set -e`, also in a bundle such as `-euo`. */
const EXIT_ON_ERROR = /^-\w*e/;

/** Runs `work` as the body of a loop, where one unknown value may be another each time. */
export function asLoopBody<T>(scope: Scope, work: () => T): T {
  return withFlag(scope, "inLoop", work);
}

/** Runs `work` as branches, after which a variable may have the value of any. */
export function asBranches<T>(scope: Scope, work: () => T): T {
  return withFlag(scope, "inBranch", work);
}

/** Runs `work` as the body of a function. It may never be called, and what it assigns may be `local`. */
export function asFunctionBody<T>(scope: Scope, work: () => T): T {
  const before = new Map(scope.variables);
  const result = work();
  for (const [name, values] of before) {
    if (scope.variables.get(name) !== values) asBranches(scope, () => assignVariable(scope, name, values));
  }
  return result;
}

function withFlag<T>(scope: Scope, flag: "inLoop" | "inBranch", work: () => T): T {
  const before = scope[flag];
  scope[flag] = true;
  const result = work();
  scope[flag] = before;
  return result;
}

/** Runs `work` as one statement. The next runs even if a `cd` in this one fails, unless the script then stops. */
export function asStatement<T>(scope: Scope, work: () => T): T {
  const cwdBefore = scope.cwd;
  const firstCommand = scope.commands.length;
  const result = work();
  if (scope.cwd === cwdBefore) return result;

  const stopsOnFailure = scope.commands.some(setsExitOnError) || scope.commands.slice(firstCommand).some(stopsScript);
  if (!stopsOnFailure) scope.cwdIfCdFailed ??= cwdBefore;
  return result;
}

function setsExitOnError({ name, args }: Command): boolean {
  return name === "set" && EXIT_ON_ERROR.test(args[0] ?? "");
}

/** As in `cd x || exit`, or PowerShell's `cd x -ErrorAction Stop`. */
function stopsScript({ name, args }: Command): boolean {
  return name === "exit" || name === "return" || (name !== "set" && args.includes("Stop"));
}
