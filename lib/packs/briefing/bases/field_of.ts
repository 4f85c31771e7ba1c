import { DAY_MS } from "../../../system/local_date.ts";
import { type BaseFiles, FILE_FIELDS } from "./base_files.ts";
import { NotEvaluable } from "./not_evaluable.ts";
import { asNumber, isKind, textOfValue, type Value } from "./values.ts";

const DATE_FIELDS: Record<string, (date: Date) => number> = {
  year: (date) => date.getFullYear(),
  month: (date) => date.getMonth() + 1,
  day: (date) => date.getDate(),
  hour: (date) => date.getHours(),
  minute: (date) => date.getMinutes(),
  second: (date) => date.getSeconds(),
};

/** Each field of a duration is its whole length in that unit. These are the units' milliseconds. */
const DURATION_FIELDS: Record<string, number> = {
  days: DAY_MS,
  hours: 3_600_000,
  minutes: 60_000,
  seconds: 1000,
  milliseconds: 1,
};

/** Obsidian's files have these too, so null would be a wrong answer. */
const OTHER_FILE_FIELDS = ["backlinks", "embeds"];

/** `value.key` or `value[key]`. Throws for a field that Obsidian may know, but that is not known here. */
export function fieldOf(value: Value, key: Value, files: BaseFiles): Value {
  const name = textOfValue(key);
  if (isKind(value, "mapping")) return value.get(name);
  if (isKind(value, "link")) return fileField(value.file, name, files);
  if (isKind(value, "duration")) return asNumber(value) / knownField(DURATION_FIELDS, "duration", name);
  if (name === "length") return Array.isArray(value) ? value.length : textOfValue(value).length;
  if (value instanceof Date) return knownField(DATE_FIELDS, "date", name)(value);
  return Array.isArray(value) && typeof key === "number" ? value[key] ?? null : null;
}

function fileField(path: string | undefined, name: string, files: BaseFiles): Value {
  if (OTHER_FILE_FIELDS.includes(name)) throw new NotEvaluable(`file.${name}`);
  return path && Object.hasOwn(FILE_FIELDS, name) ? FILE_FIELDS[name](path, files) : null;
}

function knownField<T>(fields: Record<string, T>, kind: string, name: string): T {
  if (!Object.hasOwn(fields, name)) throw new NotEvaluable(`${kind}.${name}`);
  return fields[name];
}
