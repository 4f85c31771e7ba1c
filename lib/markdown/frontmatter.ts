import { parseYaml } from "./yaml.ts";

/** Properties by lower-case name. A single value is a list of one; nested values are left out. */
export type Properties = Map<string, string[]>;

/** The start of a line with a top-level `key:`. Such a line is not indented, no comment and no list item. */
const BEFORE_KEY = /^(?=[^\s#-][^:\n]{0,200}:)/m;

/** After a value, only a `#` that stands alone is taken for a comment, so that the tag in `[a, #b]` is rescued. */
const TRAILING_COMMENT = String.raw`(?:^|[ \t])#(?:[ \t].*)?$`;
const COMMENT_LINE = String.raw`^[ \t]*#.*$`;
const COMMENT = new RegExp(`${TRAILING_COMMENT}|${COMMENT_LINE}`, "gm");

/** What stands around a list item: a dash or the list's `[`, quotes, and the list's `]`. */
const ITEM_OPENING = /^(?:-\s+|\[\s*)?["']?/;
const ITEM_CLOSING = /["']?\s?\]?$/;

/**
 * Reads frontmatter tolerantly: where the YAML is broken, each property is rescued on its own. Obsidian reads no
 * property then, but to miss a tag that asks for a review is the worse error.
 */
export function readProperties(yaml: string | undefined): Properties {
  const properties: Properties = new Map();
  if (!yaml) return properties;

  const isValid = addValidYaml(properties, yaml);
  if (isValid) return properties;

  for (const entry of yaml.split(BEFORE_KEY)) {
    const isValidAlone = addValidYaml(properties, entry);
    if (!isValidAlone) addBrokenEntry(properties, entry);
  }
  return properties;
}

/** Adds the properties of a YAML document. Returns false, and adds nothing, if it is broken or just a text. */
function addValidYaml(properties: Properties, yaml: string): boolean {
  const result = parseYaml(yaml);
  if (result.error !== undefined || typeof result.value === "string") return false;

  for (const [key, value] of Object.entries(result.value ?? {})) {
    const items: unknown[] = Array.isArray(value) ? value : [value];
    const scalars = items.filter((item) => typeof item !== "object");
    addProperty(properties, key, scalars.map(String));
  }
  return true;
}

/** Adds what one `key: value` entry that is no valid YAML most likely means. */
function addBrokenEntry(properties: Properties, entry: string): void {
  const colon = entry.indexOf(":");
  const key = entry.slice(0, colon);
  const value = entry.slice(colon + 1).replace(COMMENT, "").trim();

  const isList = value.startsWith("[") || value.startsWith("-");
  const items = isList ? value.split(/[,\n]/) : [value];
  addProperty(properties, key, items.map(unwrapItem));
}

function unwrapItem(item: string): string {
  return item.trim().replace(ITEM_OPENING, "").replace(ITEM_CLOSING, "");
}

function addProperty(properties: Properties, key: string, values: string[]): void {
  const name = key.trim().normalize().toLowerCase();
  const known = properties.get(name) ?? [];
  for (const value of values) {
    if (value !== "") known.push(value);
  }
  properties.set(name, known);
}
