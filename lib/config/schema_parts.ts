// The building blocks of the config's schema. The valibot messages here are not shown to the user: they tell
// `describeMistake` which sentence of the catalogue to use.
import * as v from "valibot";
import type { Messages } from "../messages/mod.ts";

/** The name of a rule that a value can break. */
export type RuleName = keyof Messages["config"]["rules"];

/** The message of a {@link oneOrMany} whose value is neither a valid item nor a list of valid items. */
export const ONE_OR_MANY = "oneOrMany";

type ObjectOf<Entries extends v.ObjectEntries> = v.InferOutput<v.StrictObjectSchema<Entries, string>>;

const DRIVE = /^[a-z]:/i;

/** Returns `name`. The call makes the compiler check that the catalogue has a sentence for this rule. */
export function rule(name: RuleName): string {
  return name;
}

/** An object that refuses unknown keys. Its message lists the valid keys, for the "did you mean" hint. */
export function object<const Entries extends v.ObjectEntries>(entries: Entries): v.StrictObjectSchema<Entries, string> {
  return v.strictObject(entries, Object.keys(entries).join(" "));
}

/** A part of the config that may be left out, since all its keys have defaults. */
export function section<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.GenericSchema<unknown, ObjectOf<Entries>> {
  const schema: v.GenericSchema<unknown, ObjectOf<Entries>> = object(entries);
  return v.optional(schema, () => ({}));
}

/** An optional list of objects. */
export function entries<Entry>(entry: v.GenericSchema<unknown, Entry>): v.GenericSchema<unknown, Entry[]> {
  return v.optional(v.array(entry), () => []);
}

/** A list that may also be written as a single value. */
export function oneOrMany<Item extends string>(item: v.GenericSchema<Item>): v.GenericSchema<Item | Item[], Item[]> {
  const asList = v.transform((value: Item | Item[]): Item[] => Array.isArray(value) ? value : [value]);
  return v.pipe(v.union([item, v.array(item)], ONE_OR_MANY), asList);
}

/** A {@link oneOrMany} that may be left out. */
export function list<Item extends string>(
  item: v.GenericSchema<Item>,
  fallback: NoInfer<Item>[] = [],
): v.GenericSchema<Item | Item[] | undefined, Item[]> {
  return v.optional(oneOrMany(item), fallback);
}

/** Text that is not empty. */
export const text: v.GenericSchema<string> = v.pipe(v.string(), v.nonEmpty(rule("notEmpty")));

/** A path or glob within the vault. */
export const relativePath: v.GenericSchema<string> = v.pipe(text, v.check(staysInVault, rule("inVault")));

/** A regular expression. */
export const pattern: v.GenericSchema<string> = v.pipe(text, v.check(compiles, rule("pattern")));

export function flag(fallback = false): v.GenericSchema<boolean | undefined, boolean> {
  return v.optional(v.boolean(), fallback);
}

/** A number that is not below `least`. */
export function amount(fallback: number, least = 0): v.GenericSchema<number | undefined, number> {
  return v.optional(v.pipe(v.number(), v.minValue(least, rule("atLeast"))), fallback);
}

/** An optional number that is not below `least`. It has no default: unless the config sets it, there is no limit. */
export function limit(least = 0): v.GenericSchema<number | undefined> {
  return v.optional(v.pipe(v.number(), v.minValue(least, rule("atLeast"))));
}

function staysInVault(path: string): boolean {
  return !DRIVE.test(path) && !path.split(/[\\/]/).includes("..");
}

function compiles(source: string): boolean {
  try {
    new RegExp(source);
    return true;
  } catch {
    return false;
  }
}
