// The values that PowerShell's words and expressions may have. Commands within them are recorded on the way.
import { effectOnEach, type FileEffect, transferEffects } from "../command.ts";
import { recordCommand } from "../record_command.ts";
import { assignVariable, type Lines, type Scope, variableValues, workingFolder } from "../scope.ts";
import { combine, someOf, UNKNOWN, UNKNOWN_LIST } from "../words.ts";
import { type Part, plainText, type Script, type Term } from "./syntax.ts";

export interface EvaluationContext {
  scope: Scope;
  /** Runs a block or a subexpression. */
  run: (script: Script) => Lines;
}

/** The name of `$_`, the pipeline item that a block is run for. */
const CURRENT_ITEM = "_";
const RANGE = /^\d+\.\.\d+$/;
/** An entry of a hashtable, as {@link evaluateHashtable} gives it. */
const HASHTABLE_ENTRY = /^-\w+:/;
/** The methods that run their block for each item of their owner. */
const ITERATING_METHODS = new Set(["foreach", "where"]);

/** The values of each argument. A comma joins two into one list, and `@name` spreads a hashtable into several. */
export function evaluateArguments(terms: Term[], context: EvaluationContext): string[][] {
  const args: string[][] = [];
  for (const [index, term] of terms.entries()) {
    if (term.kind === "operator") continue;

    const values = evaluateTerm(term, context);
    const previous = args.at(-1);
    if (previous && plainText(terms[index - 1]) === ",") previous.push(...values);
    else if (isHashtable(values)) args.push(...values.map((entry) => [entry]));
    else args.push(values);
  }
  return args;
}

function isHashtable(values: string[]): boolean {
  return values.length > 1 && values.every((value) => HASHTABLE_ENTRY.test(value));
}

/** The values of an expression. Lists and `+` are followed; after an operator such as `-replace` the value is unknown. */
export function evaluateExpression(terms: Term[], context: EvaluationContext): Lines {
  let values: Lines = [];
  for (const [index, term] of terms.entries()) {
    const text = plainText(term);
    if (text === "," || text === "+") continue;

    const operand = evaluateTerm(term, context);
    const operator = plainText(terms[index - 1]);
    if (operator === "+") {
      values = combine([values, operand]);
    } else if (index === 0 || operator === ",") {
      values.push(...operand.map((value) => RANGE.test(value) ? UNKNOWN_LIST : value));
    } else if (text.startsWith("-")) {
      values = [UNKNOWN];
    }
  }
  return values;
}

/** The values of one term. A block is assumed to run. */
export function evaluateTerm(term: Term, context: EvaluationContext): Lines {
  switch (term.kind) {
    case "word":
      return evaluateWord(term.parts, context);
    case "block":
      return context.run(term.body);
    case "operator":
      return [];
  }
}

function evaluateWord(parts: Part[], context: EvaluationContext): Lines {
  // The alternatives of each part so far, and the `[type]` to which the next member belongs.
  let pieces: Lines[] = [];
  let type: string | undefined;

  for (const part of parts) {
    switch (part.kind) {
      case "text":
        pieces.push([part.text]);
        break;
      case "variable":
        pieces.push(readVariable(context.scope, part.name));
        break;
      case "subexpression":
        pieces.push(context.run(part.body));
        break;
      case "type":
        type = part.name;
        break;
      case "member":
        if (type === "hashtable") {
          pieces.push(evaluateHashtable(part.args, context));
        } else {
          pieces = [evaluateMember(part, combine(pieces), type, context)];
          type = undefined;
        }
    }
  }
  return combine(pieces);
}

function evaluateMember(
  member: { name: string; args: Script },
  owner: Lines,
  type: string | undefined,
  { scope, run }: EvaluationContext,
): Lines {
  const item = ITERATING_METHODS.has(member.name.toLowerCase()) ? owner : readVariable(scope, CURRENT_ITEM);
  const args = withCurrentItem(scope, item, () => run(member.args));
  return runMember({ owner, type, name: member.name, args }, scope);
}

/** A hashtable as the arguments that splatting would make of it: `-Key:value`. */
function evaluateHashtable(entries: Script, { run }: EvaluationContext): Lines {
  return entries.flatMap(({ assignsTo: key, elements }) => run([{ elements }]).map((value) => `-${key}:${value}`));
}

// Variables

const SCOPE_PREFIX = /^(?:env|script|global|local|using):/;

/** The values that a variable may have, PowerShell's automatic ones included. */
function readVariable(scope: Scope, written: string): string[] {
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

export function writeVariable(scope: Scope, written: string, values: string[]): void {
  // $HOME is read-only: the assignment fails, and the script goes on with the real home folder.
  if (written.toLowerCase() === "home") return;
  assignVariable(scope, canonicalName(written), values);
}

/** Runs `work` with `$_` set to `items`, if given. Afterwards restores the `$_` of an enclosing pipeline. */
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

// What the methods and properties of .NET do to files.

/** The use of a method or property: `$owner.name(args)` or `[type]::name(args)`. */
interface MemberUse {
  owner: Lines;
  type?: string;
  name: string;
  args: Lines;
}

const DELETES = /^delete(?:directory|file)?$/i;
/** WriteAllText, AppendAllLines and so on. */
const WRITES = /^(?:write|append)all/i;
const APPENDS = /^append/i;
const READS = /^readall/i;
const TRANSFERS = /^(?:copy|move)$/i;
const FILE_TYPE = /(?:^|\.)file$/i;
const LISTS_FOLDER = /^(?:get|enumerate)(?:files|directories)$/i;
/** Members that return their owner's path, such as `$file.FullName`. */
const GIVES_PATH = /^(?:fullname|path|pspath|providerpath|name|tostring|trim\w*)$/i;
/** Arguments that are no paths: booleans, and VisualBasic's OnlyErrorDialogs, DeleteAllContents, SendToRecycleBin. */
const DELETE_OPTION = /^(?:true|false|[a-z]+(?:Dialogs|Contents|Bin))$/i;

/** Records what a member does to files, and returns its values. */
export function runMember(use: MemberUse, scope: Scope): Lines {
  const { owner, type, name, args } = use;
  if (DELETES.test(name)) {
    recordCommand(scope, commandName(use), args, deletionsOf(use));
    return [];
  }
  if (type && WRITES.test(name)) {
    const action = APPENDS.test(name) ? "write" : "replace";
    recordCommand(scope, commandName(use), [], effectOnEach(action, args.slice(0, 1)));
    return [UNKNOWN];
  }
  if (type && READS.test(name)) {
    recordCommand(scope, "get-content", args.slice(0, 1));
    return [UNKNOWN];
  }
  if (type && FILE_TYPE.test(type) && TRANSFERS.test(name)) {
    recordCommand(scope, commandName(use), args, transfersOf(use));
    return [];
  }
  if (LISTS_FOLDER.test(name)) return [UNKNOWN_LIST];
  if (!type && GIVES_PATH.test(name)) return owner;

  switch (name.toLowerCase()) {
    case "gettemppath":
      return [`${variableValues(scope, "TEMP")[0]}/`];
    case "gettempfilename":
      return [`${variableValues(scope, "TEMP")[0]}/tmp`];
    case "where":
      return someOf(owner);
    default:
      return [UNKNOWN];
  }
}

/** `[IO.File]::Copy(source, target, $true)` and `Move`. Without the third argument they replace nothing. */
function transfersOf({ name, args }: MemberUse): FileEffect[] {
  const [source = "", target = "", overwrites] = args;
  return transferEffects(target, { sources: [source], move: /^move$/i.test(name), overwrites: overwrites === "true" });
}

function commandName({ type, name }: MemberUse): string {
  return type ? `[${type}]::${name}` : `.${name}`;
}

/** A static method deletes its argument, and an item's method the item. `$true` asks for a folder's content too. */
function deletionsOf({ owner, type, name, args }: MemberUse): FileEffect[] {
  const paths = type ? args.filter((arg) => !DELETE_OPTION.test(arg)) : owner;
  const recursive = args.includes("true") || name.toLowerCase() === "deletedirectory";
  return effectOnEach("delete", paths, { recursive });
}
