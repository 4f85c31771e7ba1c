// The operations on a Bash variable, such as `${name:-default}` and `${name%.md}`.
import type { ParameterDefaultOperation, ParameterExpansionPart, ParameterRemoveOperation, Word } from "unbash";
import { countUsage } from "../limits.ts";
import { assignVariable, type Scope } from "../scope.ts";
import {
  fits,
  hasAnyDepth,
  hasUnknown,
  isFiltered,
  isLiteral,
  someOf,
  STAR,
  UNKNOWN,
  withoutFilter,
} from "../words.ts";

/** Callbacks from expand_word.ts that expand the pieces of `${name…}`, according to the quotes around it. */
interface Expanders {
  scope: Scope;
  asValues: (values: string[]) => string[];
  asDefault: (word: Word) => string[];
  asText: (word: Word) => string[];
  asPattern: (word: Word) => string[];
}

/** By convention, a name in lower case is the script's own, and does not come from the environment. */
const OWN_VARIABLE = /^[a-z]/;
/** Longer values are not trimmed: trying every cut would take too long, and no file name is longer. */
const MAX_TRIMMED_LENGTH = 255;

/** The values of `${name…}`. Defaults and removals are worked out; any other operation gives an unknown value. */
export function operateOnParameter(part: ParameterExpansionPart, values: string[], expand: Expanders): string[] {
  const { operation, parameter } = part;
  if (!operation) return expand.asValues(values);
  if (operation.type === "Default") return withDefault(parameter, values, operation, expand);
  if (operation.type === "Remove") return expand.asValues(withoutMatch(values, operation, expand));

  // The operand's value is not used, but it may run commands.
  if ("operand" in operation && operation.operand) expand.asText(operation.operand);
  return [UNKNOWN];
}

/** `${name:-word}`, and the forms with `=`, `+` and `?`. */
function withDefault(
  name: string,
  values: string[],
  operation: ParameterDefaultOperation,
  expand: Expanders,
): string[] {
  const { operator, operand } = operation;
  if (operator.endsWith("?")) return expand.asValues(values);

  const isUnassigned = !expand.scope.variables.has(name) && values[0] === UNKNOWN;
  const isSurelyUnset = isUnassigned && OWN_VARIABLE.test(name);
  // With the colon, an empty value counts as none.
  const present = isSurelyUnset ? [] : values.filter((value) => value !== "" || !operator.startsWith(":"));
  const mayBeMissing = isUnassigned || present.length < values.length;

  if (operator.endsWith("=")) {
    const assigned = mayBeMissing ? [...present, ...expand.asText(operand)] : present;
    assignVariable(expand.scope, name, assigned);
    return expand.asValues(assigned);
  }
  if (operator.endsWith("+")) return present.length > 0 ? expand.asDefault(operand) : [""];
  return [...expand.asValues(present), ...mayBeMissing ? expand.asDefault(operand) : []];
}

function withoutMatch(values: string[], { operator, operand }: ParameterRemoveOperation, expand: Expanders): string[] {
  const [pattern = ""] = expand.asPattern(operand);
  // A set such as `[0-9]` has become "any character", which is too vague to trim by.
  if (hasUnknown(pattern) || operand.text.includes("[")) return [UNKNOWN];

  return values.flatMap((value) => {
    if (value.length > MAX_TRIMMED_LENGTH) return [UNKNOWN];
    // Count the worst case: every cut is tried, and each star scans the whole value.
    countUsage(expand.scope.usage, "characters", value.length ** 2 * Math.max(1, pattern.split(STAR).length - 1));
    const rest = trim(withoutFilter(value), pattern, operator);
    return isFiltered(value) ? someOf([rest]) : [rest];
  });
}

/** `#` takes the shortest match off the start and `%` off the end. Doubled, they take the longest. */
function trim(value: string, pattern: string, operator: string): string {
  const mayHideSlashes = hasAnyDepth(value) || hasUnknown(value);
  if (mayHideSlashes && pattern.includes("/")) return UNKNOWN;

  const atStart = operator.startsWith("#");
  for (let step = 0; step <= value.length; step++) {
    const length = operator.length > 1 ? value.length - step : step;
    const cut = atStart ? length : value.length - length;
    const [head, tail] = [value.slice(0, cut), value.slice(cut)];
    if (fits(asOneName(pattern), asOneName(atStart ? head : tail))) return atStart ? tail : head;
  }
  // Nothing matched. The prefix may be hidden in a wildcard of the value, so the result is unknown. A suffix is usually
  // an extension, which would have been visible.
  return atStart && !isLiteral(value) ? UNKNOWN : value;
}

/** Hides slashes from `fits`, because in these patterns a star matches slashes too. */
function asOneName(text: string): string {
  return text.replaceAll("/", "\0");
}
