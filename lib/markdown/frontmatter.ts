// Reads frontmatter that may be broken, in two ways: `readProperties` for notes, and `readClientFrontmatter` for the
// files of agents and skills.

import { parseYaml, type YamlResult } from "./yaml.ts";

/** Properties by lower-case name. A single value is a list of one; nested values are left out. */
export type Properties = Map<string, string[]>;

/** The start of a line with a top-level `key:`: not indented, not a comment and not a list item. */
const BEFORE_KEY = /^(?=[^\s#-][^:\n]{0,200}:)/m;

/** After a value, only a `#` that stands alone starts a comment, so that the tag in `[a, #b]` is kept. */
const TRAILING_COMMENT = String.raw`(?:^|[ \t])#(?:[ \t].*)?$`;
const COMMENT_LINE = String.raw`^[ \t]*#.*$`;
const COMMENT = new RegExp(`${TRAILING_COMMENT}|${COMMENT_LINE}`, "gm");

/** What stands around a list item: a dash or the list's `[`, quotes, and the list's `]`. */
const ITEM_OPENING = /^(?:-\s+|\[\s*)?["']?/;
const ITEM_CLOSING = /["']?\s?\]?$/;

/**
 * Reads a note's properties. If the YAML is broken, each property is read on its own. Obsidian would read none, but
 * missing a tag that asks for a review is worse than reading too much.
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

/** Adds the most likely meaning of one `key: value` entry that is not valid YAML. */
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

const LEADING_TABS = /^\t+/gm;
/** A top-level `key: value` line. */
const ENTRY = /^([a-zA-Z_-]+):[ \t]+(.+)$/gm;
const SPECIAL_TO_YAML = /[{}[\]*&#!|>%@`]|: /;
const QUOTED = /^(["']).*\1$/;

/**
 * Reads an agent's or skill's frontmatter as Claude Code does. If it is not valid YAML, there is a second try, with
 * tabs turned into blanks and with quotes around each one-line value that has a special character.
 */
export function readClientFrontmatter(yaml: string): YamlResult {
  const asWritten = parseYaml(yaml, { lastKeyWins: true });
  if (asWritten.error === undefined) return asWritten;

  const mended = quoteSpecialValues(indentWithBlanks(yaml));
  return parseYaml(mended, { lastKeyWins: true });
}

function indentWithBlanks(yaml: string): string {
  return yaml.replace(LEADING_TABS, (tabs) => "  ".repeat(tabs.length));
}

function quoteSpecialValues(yaml: string): string {
  return yaml.replace(ENTRY, (line: string, key: string, value: string) => {
    const needsQuotes = SPECIAL_TO_YAML.test(value) && !QUOTED.test(value);
    return needsQuotes ? `${key}: ${JSON.stringify(value)}` : line;
  });
}

/** The value of a field of parsed frontmatter. */
export function fieldOf(result: YamlResult, name: string): unknown {
  if (result.error !== undefined) return undefined;
  // The document need not be a mapping: it may be empty, or a single value.
  const fields: Record<string, unknown> = Object(result.value);
  return fields[name];
}

/** A field's text, or "" if it is absent or a list or mapping. */
export function textOf(result: YamlResult, name: string): string {
  const value = fieldOf(result, name) ?? "";
  return typeof value === "object" ? "" : String(value).trim();
}
