import { shiftDate } from "../dates.ts";
import { areEqual, asDuration, asList, asNumber, compareValues, textOfValue, type Value } from "./values.ts";

/** The operators between two values, but for `&&` and `||`, which may leave their second alone. */
export const OPERATORS: Record<string, (a: Value, b: Value) => Value> = {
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
  if (a instanceof Date) return moved(a, b, 1);
  if (Array.isArray(a)) return [...a, ...asList(b)];
  if (typeof a === "string" || typeof b === "string") return textOfValue(a) + textOfValue(b);
  return numberOrNull(asNumber(a) + asNumber(b));
}

/** Obsidian: a date minus a date is a duration. */
function subtract(a: Value, b: Value): Value {
  if (!(a instanceof Date)) return numberOrNull(asNumber(a) - asNumber(b));
  return b instanceof Date ? { kind: "duration", months: 0, milliseconds: a.getTime() - b.getTime() } : moved(a, b, -1);
}

function moved(date: Date, by: Value, sign: 1 | -1): Value {
  const duration = asDuration(by);
  return duration ? shiftDate(date, sign * duration.months, sign * duration.milliseconds) : null;
}

function numberOrNull(number: number): Value {
  return Number.isFinite(number) ? number : null;
}
