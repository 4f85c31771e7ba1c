// Conditions are never decided: every branch is read, and every loop whatever its condition.
import type { Command } from "./command.ts";
import { assignVariable, type Scope } from "./scope.ts";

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
