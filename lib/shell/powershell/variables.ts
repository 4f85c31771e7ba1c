import { assignVariable, type Lines, type Scope, variableValues, workingFolder } from "../scope.ts";

const SCOPE_PREFIX = /^(?:env|script|global|local|using):/;
/** `$_`, the item of a pipeline that a block is run for. */
const CURRENT_ITEM = "_";

/** The values that a variable may have, PowerShell's automatic ones included. */
export function readVariable(scope: Scope, written: string): string[] {
  const name = canonicalName(written);
  switch (name) {
    case "true":
    case "false":
      return [name];
    case "null":
      return [""];
    case "pwd":
      return [workingFolder(scope)];
    default:
      return variableValues(scope, name);
  }
}

/** Sets a variable. */
export function writeVariable(scope: Scope, written: string, values: string[]): void {
  // $HOME is read-only: the assignment fails, and the script goes on with the real home folder.
  if (written.toLowerCase() === "home") return;
  assignVariable(scope, canonicalName(written), values);
}

/** Runs `work` with `$_` as any of `items`, if there are such. An enclosing pipeline then gets its own `$_` back. */
export function withCurrentItem<T>(scope: Scope, items: Lines | undefined, work: () => T): T {
  const outer = scope.variables.get(CURRENT_ITEM);
  if (items) scope.variables.set(CURRENT_ITEM, items);
  const result = work();
  if (outer) scope.variables.set(CURRENT_ITEM, outer);
  return result;
}

/** Letter case does not count in a name, and scopes are not told apart. */
function canonicalName(written: string): string {
  const name = written.toLowerCase().replace(SCOPE_PREFIX, "");
  return name === "psitem" ? CURRENT_ITEM : name;
}
