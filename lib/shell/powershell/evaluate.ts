// The values that PowerShell's words and expressions may have. Commands within them are recorded on the way.
import type { Lines, Scope } from "../scope.ts";
import { combine, UNKNOWN, UNKNOWN_LIST } from "../words.ts";
import { runMember } from "./run_member.ts";
import { type Part, plainText, type Script, type Term } from "./syntax.ts";
import { readVariable, withCurrentItem } from "./variables.ts";

/** What it takes to evaluate a term. */
export interface EvaluationContext {
  scope: Scope;
  /** Runs a block or a subexpression. */
  run: (script: Script) => Lines;
}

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

/** The values of one term. A block is taken to run. */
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
  const item = ITERATING_METHODS.has(member.name.toLowerCase()) ? owner : readVariable(scope, "_");
  const args = withCurrentItem(scope, item, () => run(member.args));
  return runMember({ owner, type, name: member.name, args }, scope);
}

/** A hashtable as the arguments that splatting would make of it: `-Key:value`. */
function evaluateHashtable(entries: Script, { run }: EvaluationContext): Lines {
  return entries.flatMap(({ assignsTo: key, elements }) => run([{ elements }]).map((value) => `-${key}:${value}`));
}
