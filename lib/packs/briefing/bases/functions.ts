// The functions of Obsidian's bases that filters use. A base that calls any other function gets an error, not a count.
import { tagKey } from "../../../markdown/mod.ts";
import { cleanFolder, within } from "../../../system/mod.ts";
import { splitPath } from "../../../vault/mod.ts";
import type { BaseFiles } from "./base_files.ts";
import {
  areEqual,
  asDate,
  asDuration,
  asList,
  asNumber,
  isEmptyValue,
  isKind,
  isTruthy,
  textOfValue,
  type Value,
} from "./values.ts";

/** What an expression is evaluated against. */
export interface Place {
  files: BaseFiles;
  /** The file that is being tested. */
  path: string;
  now: Date;
}

type GlobalFunction = (args: Value[], place: Place) => Value;
type Method = (subject: Value, args: Value[], place: Place) => Value;

/** Functions that are called by name alone, such as `today()`. `if` is in compile.ts. */
export const GLOBAL_FUNCTIONS: Record<string, GlobalFunction> = {
  link: ([value = null], place) => asLink(value, place),
  file: ([value = null], place) => asLink(value, place),
  list: ([value = null]) => asList(value),
  date: ([value = null]) => asDate(value) ?? null,
  duration: ([value = null]) => asDuration(value) ?? null,
  number: ([value = null]) => Number.isNaN(asNumber(value)) ? null : asNumber(value),
  min: (args) => Math.min(...args.map(asNumber)),
  max: (args) => Math.max(...args.map(asNumber)),
  now: (_, { now }) => now,
  today: (_, { now }) => midnightOf(now),
};

/** Functions that are called on a value, such as `tags.contains("a")`. `filter` and `map` are in compile.ts. */
export const METHODS: Record<string, Method> = {
  isEmpty: (subject) => isEmptyValue(subject),
  isTruthy: (subject) => isTruthy(subject),
  toString: (subject: Value) => textOfValue(subject),
  contains: (subject, [part = null]) => contains(subject, part),
  containsAny: (subject, parts) => parts.flat().some((part) => contains(subject, part)),
  containsAll: (subject, parts) => parts.flat().every((part) => contains(subject, part)),
  startsWith: (subject, [start = null]) => subject !== null && composed(subject).startsWith(composed(start)),
  endsWith: (subject, [end = null]) => subject !== null && composed(subject).endsWith(composed(end)),
  lower: (subject) => textOfValue(subject).toLowerCase(),
  trim: (subject) => textOfValue(subject).trim(),
  join: (subject, [separator = null]) => asList(subject).map(textOfValue).join(textOfValue(separator)),
  flat: (subject) => asList(subject).flat(),
  unique: (subject) => [...new Map(asList(subject).map((item) => [identityOf(item), item])).values()],
  date: (subject) => subject instanceof Date ? midnightOf(subject) : null,
  asFile: (subject, _, place) => asLink(subject, place),
  asLink: (subject, _, place) => asLink(subject, place),
  hasLink: linksTo,
  linksTo,
  hasTag: onFile((path, tags, { files }) => tags.flat().some((tag) => contains(files.factsOf(path).tags(), tag))),
  hasProperty: onFile((path, [name = null], { files }) => files.factsOf(path).properties.has(textOfValue(name))),
  inFolder: onFile((path, [folder = null]) => within([cleanFolder(textOfValue(folder))])(splitPath(path).folder)),
};

/** Obsidian: this ignores case, and a nested tag such as `#a/b` also counts as `#a`. */
function contains(subject: Value, part: Value): boolean {
  if (subject === null || part === null) return false;
  if (Array.isArray(subject)) return subject.some((item) => isItem(item, part));
  if (isKind(subject, "link") && isKind(part, "link")) return areEqual(subject, part);
  return folded(subject).includes(folded(part));
}

function isItem(item: Value, wanted: Value): boolean {
  if (isKind(item, "tag")) return `${item.key}/`.startsWith(`${tagKey(textOfValue(wanted))}/`);
  return typeof item === "string" && typeof wanted === "string"
    ? folded(item) === folded(wanted)
    : areEqual(item, wanted);
}

function linksTo(subject: Value, [target = null]: Value[], place: Place): boolean {
  const path = isKind(subject, "link") ? subject.file : undefined;
  return path !== undefined && contains(place.files.factsOf(path).links(), asLink(target, place));
}

function onFile(test: (path: string, args: Value[], place: Place) => boolean): Method {
  return (subject, args, place) =>
    isKind(subject, "link") && subject.file !== undefined && test(subject.file, args, place);
}

function asLink(value: Value, { files, path }: Place): Value {
  return value === null || isKind(value, "link") ? value : files.linkValue(textOfValue(value), path);
}

function identityOf(value: Value): string {
  return isKind(value, "link") ? value.file ?? value.text : textOfValue(value);
}

function composed(value: Value): string {
  return textOfValue(value).normalize();
}

function folded(value: Value): string {
  return composed(value).toLowerCase();
}

function midnightOf(date: Date): Date {
  return new Date(date.getFullYear(), date.getMonth(), date.getDate());
}
