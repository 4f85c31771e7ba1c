// Compiles a base's expression into a function, so that an unknown function fails before any note is read. This is the
// only module that imports jsep, which parses JavaScript expressions; a base's expressions have the same grammar.
import jsep from "jsep";
import { LocalizedError } from "../../../messages/mod.ts";
import { DAY_MS, type Fields, tryTo } from "../../../system/mod.ts";
import { oneLine } from "../../../text/mod.ts";
import { shiftDate } from "../dates.ts";
import { type BaseFiles, FILE_FIELDS } from "./base_files.ts";
import { GLOBAL_FUNCTIONS, METHODS, type Place } from "./functions.ts";
import {
  areEqual,
  asDuration,
  asList,
  asNumber,
  compareValues,
  isKind,
  isTruthy,
  NotEvaluable,
  textOfValue,
  type Value,
} from "./values.ts";

/**
 * What an expression is evaluated against. Inside `filter` and `map`, `item` holds the variables `value` and `index`.
 */
export type Scope = Place & { item?: { value: Value; index: number } };

/** An expression, ready to be evaluated. */
export type Compiled = (scope: Scope) => Value;

/** Limits the recursion of the parser and the evaluator. Real expressions have a few dozen characters. */
const MAX_LENGTH = 2000;
const MAX_QUOTED = 200;

/** Stands in for an argument that is left out. */
const NOTHING: Compiled = () => null;

/** Compiles the expressions of one base. */
export class Compiler {
  private readonly compiledFormulas = new Map<string, Compiled | "under way">();

  /** In a briefing, `this` is the base itself. */
  constructor(private readonly basePath: string, private readonly formulas: Fields) {}

  /** Throws if the expression does not parse, or uses something that is not supported. */
  compile(source: string): Compiled {
    const tree = tryTo(() => source.length > MAX_LENGTH ? undefined : jsep(source));
    if (tree.kind !== "found" || !tree.value) throw doesNotParse(source);
    return this.node(tree.value, source);
  }

  private node(expression: jsep.Expression, source: string): Compiled {
    const node = expression as jsep.CoreExpression;
    const compile = (inner: jsep.Expression) => this.node(inner, source);
    switch (node.type) {
      case "Literal":
        return () => node.value as Value;
      case "ThisExpression":
        return ({ files }) => files.fileValue(this.basePath);
      case "Identifier":
        return variable(node.name);
      case "ArrayExpression": {
        const items = node.elements.map((item) => item ? compile(item) : NOTHING);
        return (scope) => items.map((item) => item(scope));
      }
      case "UnaryExpression":
        return unary(node.operator, compile(node.argument));
      case "BinaryExpression":
        return binary(node.operator, compile(node.left), compile(node.right));
      case "MemberExpression":
        return this.member(node, compile);
      case "CallExpression":
        return call(node, compile);
      default:
        throw doesNotParse(source);
    }
  }

  private member(node: jsep.MemberExpression, compile: (inner: jsep.Expression) => Compiled): Compiled {
    const name = node.computed ? node.property.value : node.property.name;
    const owner = ownerName(node.object);
    if (owner === "formula" && typeof name === "string") return this.formula(name);
    if (owner === "file" && typeof name === "string" && !Object.hasOwn(FILE_FIELDS, name)) {
      throw new NotEvaluable(`file.${name}`);
    }

    const object = compile(node.object);
    const key = node.computed ? compile(node.property) : () => String(name);
    // Obsidian: `this.name` is a property of the base, which has none. The base's file name is `this.file.name`.
    if (node.object.type === "ThisExpression" && name !== "file") return () => null;
    return (scope) => fieldOf(object(scope), key(scope), scope.files);
  }

  private formula(name: string): Compiled {
    const known = this.compiledFormulas.get(name);
    if (known === "under way") throw new LocalizedError(({ briefing }) => briefing.base.circularFormula(name));
    if (known) return known;
    if (!Object.hasOwn(this.formulas, name)) throw new NotEvaluable(`formula.${name}`);

    this.compiledFormulas.set(name, "under way");
    const compiled = oncePerFile(this.compile(String(this.formulas[name])));
    this.compiledFormulas.set(name, compiled);
    return compiled;
  }
}

/** The error for a filter or formula that cannot be parsed. */
export function doesNotParse(source: string): LocalizedError {
  return new LocalizedError(({ briefing }) => briefing.base.doesNotParse(oneLine(source, MAX_QUOTED)));
}

/**
 * Caches a formula's value for the current file. A chain of formulas that each use the last twice would be exponential.
 */
function oncePerFile(formula: Compiled): Compiled {
  let last: { path: string; value: Value } | undefined;
  return ({ files, path, now }) => {
    if (last?.path !== path) last = { path, value: formula({ files, path, now }) };
    return last.value;
  };
}

/** The name before the dot, such as `formula` in `formula.x`. Both `file` and `this.file` give `file`. */
function ownerName(expression: jsep.Expression): unknown {
  const node = expression as jsep.CoreExpression;
  return node.type === "MemberExpression" && node.object.type === "ThisExpression" ? node.property.name : node.name;
}

/** Obsidian: a bare name is a property. */
function variable(name: string): Compiled {
  return ({ files, path, item }) => {
    if (name === "file") return files.fileValue(path);
    if (item && (name === "value" || name === "index")) return item[name];
    const { properties } = files.factsOf(path);
    return name === "note" ? properties : properties.get(name);
  };
}

function unary(operator: string, argument: Compiled): Compiled {
  if (operator === "!") return (scope) => !isTruthy(argument(scope));
  if (operator === "-") return (scope) => OPERATORS["-"](0, argument(scope));
  throw new NotEvaluable(operator);
}

function binary(operator: string, left: Compiled, right: Compiled): Compiled {
  if (operator === "&&") return (scope) => isTruthy(left(scope)) && isTruthy(right(scope));
  if (operator === "||") return (scope) => isTruthy(left(scope)) || isTruthy(right(scope));
  if (!Object.hasOwn(OPERATORS, operator)) throw new NotEvaluable(operator);
  return (scope) => OPERATORS[operator](left(scope), right(scope));
}

function call(node: jsep.CallExpression, compile: (inner: jsep.Expression) => Compiled): Compiled {
  const callee = node.callee as jsep.CoreExpression;
  const args = node.arguments.map(compile);
  const valuesIn = (scope: Scope) => args.map((argument) => argument(scope));

  if (callee.type !== "MemberExpression") {
    const name = String(callee.name);
    if (name === "if") return conditional(args);
    if (!Object.hasOwn(GLOBAL_FUNCTIONS, name)) throw new NotEvaluable(`${name}()`);
    return (scope) => GLOBAL_FUNCTIONS[name](valuesIn(scope), scope);
  }

  const name = String(callee.property.name);
  const subject = compile(callee.object);
  const forItem = (scope: Scope, value: Value, index: number) =>
    args.at(0)?.({ ...scope, item: { value, index } }) ?? null;
  if (name === "map") return (scope) => asList(subject(scope)).map((value, index) => forItem(scope, value, index));
  if (name === "filter") {
    return (scope) => asList(subject(scope)).filter((value, index) => isTruthy(forItem(scope, value, index)));
  }
  if (!Object.hasOwn(METHODS, name)) throw new NotEvaluable(`${name}()`);
  return (scope) => METHODS[name](subject(scope), valuesIn(scope), scope);
}

/** `if()` evaluates only the branch that it takes. */
function conditional([condition = NOTHING, whenTrue = NOTHING, otherwise = NOTHING]: Compiled[]): Compiled {
  return (scope) => isTruthy(condition(scope)) ? whenTrue(scope) : otherwise(scope);
}

/** The binary operators, except `&&` and `||`, which `binary` handles because they may skip their right side. */
const OPERATORS: Record<string, (a: Value, b: Value) => Value> = {
  "==": areEqual,
  "!=": (a, b) => !areEqual(a, b),
  "<": (a, b) => compareValues(a, b) < 0,
  "<=": (a, b) => compareValues(a, b) <= 0,
  ">": (a, b) => compareValues(a, b) > 0,
  ">=": (a, b) => compareValues(a, b) >= 0,
  "+": add,
  "-": subtract,
  "*": (a, b) => numberOrNull(asNumber(a) * asNumber(b)),
  "/": (a, b) => numberOrNull(asNumber(a) / asNumber(b)),
  "%": (a, b) => numberOrNull(asNumber(a) % asNumber(b)),
};

function add(a: Value, b: Value): Value {
  if (a instanceof Date) return addDuration(a, b, 1);
  if (Array.isArray(a)) return [...a, ...asList(b)];
  if (typeof a === "string" || typeof b === "string") return textOfValue(a) + textOfValue(b);
  return numberOrNull(asNumber(a) + asNumber(b));
}

/** Obsidian: a date minus a date is a duration. */
function subtract(a: Value, b: Value): Value {
  if (!(a instanceof Date)) return numberOrNull(asNumber(a) - asNumber(b));
  return b instanceof Date
    ? { kind: "duration", months: 0, milliseconds: a.getTime() - b.getTime() }
    : addDuration(a, b, -1);
}

function addDuration(date: Date, by: Value, sign: 1 | -1): Value {
  const duration = asDuration(by);
  return duration ? shiftDate(date, sign * duration.months, sign * duration.milliseconds) : null;
}

function numberOrNull(number: number): Value {
  return Number.isFinite(number) ? number : null;
}

const DATE_FIELDS: Record<string, (date: Date) => number> = {
  year: (date) => date.getFullYear(),
  month: (date) => date.getMonth() + 1,
  day: (date) => date.getDate(),
  hour: (date) => date.getHours(),
  minute: (date) => date.getMinutes(),
  second: (date) => date.getSeconds(),
};

/** Milliseconds per unit. Each field of a duration gives its whole length in that unit: 36 hours have 1.5 `days`. */
const DURATION_FIELDS: Record<string, number> = {
  days: DAY_MS,
  hours: 3_600_000,
  minutes: 60_000,
  seconds: 1000,
  milliseconds: 1,
};

/** Fields that Obsidian has and we do not support. They must fail, because null would be a wrong answer. */
const UNSUPPORTED_FILE_FIELDS = ["backlinks", "embeds"];

/** Evaluates `value.key` or `value[key]`. Throws for a field that Obsidian may have but that is not supported. */
function fieldOf(value: Value, key: Value, files: BaseFiles): Value {
  const name = textOfValue(key);
  if (isKind(value, "mapping")) return value.get(name);
  if (isKind(value, "link")) return fileField(value.file, name, files);
  if (isKind(value, "duration")) return asNumber(value) / knownField(DURATION_FIELDS, "duration", name);
  if (name === "length") return Array.isArray(value) ? value.length : textOfValue(value).length;
  if (value instanceof Date) return knownField(DATE_FIELDS, "date", name)(value);
  return Array.isArray(value) && typeof key === "number" ? value[key] ?? null : null;
}

function fileField(path: string | undefined, name: string, files: BaseFiles): Value {
  if (UNSUPPORTED_FILE_FIELDS.includes(name)) throw new NotEvaluable(`file.${name}`);
  return path && Object.hasOwn(FILE_FIELDS, name) ? FILE_FIELDS[name](path, files) : null;
}

function knownField<T>(fields: Record<string, T>, kind: string, name: string): T {
  if (!Object.hasOwn(fields, name)) throw new NotEvaluable(`${kind}.${name}`);
  return fields[name];
}
