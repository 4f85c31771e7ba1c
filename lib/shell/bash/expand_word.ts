import type { HereDocBody, ParameterExpansionPart, SyntaxNode, Word, WordPart } from "unbash";
import { countUsage } from "../limits.ts";
import { expandTilde, type Lines, type Scope, subshell, workingFolder } from "../scope.ts";
import { ANY_CHARACTER, combine, DEEP, STAR, UNKNOWN, UNKNOWN_LIST, withWildcards } from "../words.ts";

/** Where a word stands. */
export interface ExpansionContext {
  scope: Scope;
  /** Whether values stay whole, as they do between double quotes. */
  isQuoted: boolean;
  /** Runs what a substitution holds. */
  run: (node: SyntaxNode, scope: Scope) => Lines;
}

/** `{a,b}` with no other expansion in it. */
const PLAIN_BRACE_LIST = /^\{[^{}$`]*,[^{}$`]*\}$/;
const EXTENSION = /\.\w+$/;

/** The words that one word of a script may become. Commands in its substitutions are recorded on the way. */
export function expandWord({ parts, value, text }: Word, context: ExpansionContext): string[] {
  const { scope } = context;
  const words = parts ? expandParts(parts, context) : [value];
  const growth = words.join("").length - text.length;
  countUsage(scope.usage, "characters", Math.max(0, growth));

  // The source text decides, since a tilde that is quoted or comes out of a variable stays as it is.
  const withHome = text.startsWith("~") ? words.map((word) => expandTilde(scope, word)) : words;
  // Stars of two parts may meet as `**/`. A written `**` is one part and one star, as in Bash without globstar.
  return withHome.map((word) => word.replaceAll(`${STAR}${STAR}/`, DEEP));
}

/** The words that a list of words may become. */
export function expandWords(words: readonly Word[], context: ExpansionContext): string[] {
  return words.flatMap((word) => expandWord(word, context));
}

/** The lines of a here-document. It has no parts if its delimiter is quoted, and then nothing in it is expanded. */
export function expandHereDocument({ parts, text }: HereDocBody, context: ExpansionContext): Lines {
  const expanded = parts ? parts.map((part) => expandPart(part, context).join(" ")).join("") : text;
  return expanded.split("\n");
}

/** The values that `$name` may have. */
export function parameterValues(name: string, scope: Scope): string[] {
  if (name === "PWD") return [workingFolder(scope)];
  if (name === "@" || name === "*") return scope.variables.get("@") ?? [UNKNOWN_LIST];
  return scope.variables.get(name) ?? [UNKNOWN];
}

function expandParts(parts: readonly WordPart[], context: ExpansionContext): string[] {
  return combine(parts.map((part) => expandPart(part, context)));
}

function expandPart(part: WordPart, context: ExpansionContext): string[] {
  const { scope, run } = context;
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return [part.value];
    case "DoubleQuoted":
    case "LocaleString":
      return expandParts(part.parts, { ...context, isQuoted: true });
    case "Glob":
      return [part.kind === "star" ? STAR : ANY_CHARACTER];
    case "ExtendedGlob":
      return [STAR];
    case "BraceExpansion":
      return expandBraces(part.text);
    case "SimpleExpansion":
      return splitUnlessQuoted(parameterValues(part.text.slice("$".length), scope), context);
    case "ParameterExpansion":
      return expandParameter(part, context);
    case "CommandExpansion":
    case "ProcessSubstitution": {
      countUsage(scope.usage, "characters", part.text.length);
      const printed = part.script ? run(part.script, subshell(scope)) : [];
      return printed.length > 0 ? splitUnlessQuoted(printed, context) : [UNKNOWN];
    }
    case "ArithmeticExpansion":
      run(part, scope);
      return [UNKNOWN];
  }
}

/** A range or a nested list is not spelled out: it counts as a wildcard. */
function expandBraces(text: string): string[] {
  if (!PLAIN_BRACE_LIST.test(text)) return [STAR];

  const list = text.slice(1, -1).replace(/["']/g, "");
  return withWildcards(list).split(",");
}

/** `${name}`, with or without an operation. */
function expandParameter(part: ParameterExpansionPart, context: ExpansionContext): string[] {
  const { operation, parameter, prefix } = part;
  // `${#name}` is a length, and `${!name}` the value of another variable.
  const values = prefix ? [UNKNOWN] : parameterValues(parameter, context.scope);

  // The operand's value is not used, but it may run commands: `${name:-$(command)}`.
  if (operation && "operand" in operation && operation.operand) {
    expandWord(operation.operand, { ...context, isQuoted: true });
  }

  if (!operation || operation.type === "Default") return splitUnlessQuoted(values, context);
  // `${name%pattern}` is taken for its usual purpose, which is to drop an extension.
  const removesSuffix = operation.type === "Remove" && operation.operator.startsWith("%");
  return values.map((value) => removesSuffix ? value.replace(EXTENSION, "") : UNKNOWN);
}

/** Outside quotes, Bash splits a value at blanks and heeds the wildcards in it. */
function splitUnlessQuoted(values: string[], { isQuoted }: ExpansionContext): string[] {
  return isQuoted ? values : values.flatMap((value) => withWildcards(value).split(/\s+/));
}
