import * as v from "valibot";

/** An object that refuses unknown keys. Its message carries the valid ones, for the "did you mean" hint. */
export function object<const Entries extends v.ObjectEntries>(entries: Entries): v.StrictObjectSchema<Entries, string> {
  return v.strictObject(entries, Object.keys(entries).join(" "));
}

/** A part of the config that may be left out, since all its keys have defaults. */
export function section<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.GenericSchema<unknown, v.InferOutput<v.StrictObjectSchema<Entries, string>>> {
  const schema: v.GenericSchema<unknown, v.InferOutput<v.StrictObjectSchema<Entries, string>>> = object(entries);
  return v.optional(schema, () => ({}));
}

/** A list, for which one value may stand. */
export function list<Item extends string>(
  item: v.GenericSchema<Item>,
  fallback: Item[] = [],
): v.GenericSchema<Item | Item[] | undefined, Item[]> {
  const many = v.transform((value: Item | Item[]): Item[] => Array.isArray(value) ? value : [value]);
  return v.optional(v.pipe(v.union([item, v.array(item)]), many), fallback);
}

/** Text that is not empty. */
export const text: v.GenericSchema<string> = v.pipe(v.string(), v.nonEmpty("must not be empty"));

/** A path or glob within the vault. */
export const relativePath: v.GenericSchema<string> = v.pipe(
  text,
  v.check((path) => !/^[a-z]:|(?:^|[\\/])\.\.(?:[\\/]|$)/i.test(path), "must be relative to the vault and stay in it"),
);

/** A switch. */
export function flag(fallback = false): v.GenericSchema<boolean | undefined, boolean> {
  return v.optional(v.boolean(), fallback);
}

/** A number that is not below `least`. */
export function amount(fallback: number, least = 0): v.GenericSchema<number | undefined, number> {
  return v.optional(v.pipe(v.number(), v.minValue(least, `must be at least ${least}`)), fallback);
}

/** A regular expression. */
export const pattern: v.GenericSchema<string> = v.pipe(text, v.check(compiles, "is no valid regular expression"));

function compiles(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

/** A list of entries with keys of their own. */
export function entries<const Entries extends v.ObjectEntries>(
  keys: Entries,
): v.GenericSchema<unknown, v.InferOutput<v.StrictObjectSchema<Entries, string>>[]> {
  return v.optional(v.array(object(keys)), () => []);
}
