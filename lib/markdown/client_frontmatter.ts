import { parseYaml, type YamlResult } from "./yaml.ts";

const LEADING_TABS = /^\t+/gm;
/** A top-level `key: value` line. */
const ENTRY = /^([a-zA-Z_-]+):[ \t]+(.+)$/gm;
const SPECIAL_TO_YAML = /[{}[\]*&#!|>%@`]|: /;
const QUOTED = /^(["']).*\1$/;

/**
 * Reads an agent's or skill's frontmatter as Claude Code does: as YAML, and failing that once more, with tabs as
 * blanks and with quotes around each one-line value that has a character special to YAML.
 */
export function readClientFrontmatter(yaml: string): YamlResult {
  const asWritten = parseYaml(yaml, { lastKeyWins: true });
  if (asWritten.error === undefined) return asWritten;

  const mended = quoteSpecialValues(indentWithBlanks(yaml));
  return parseYaml(mended, { lastKeyWins: true });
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

function indentWithBlanks(yaml: string): string {
  return yaml.replace(LEADING_TABS, (tabs) => "  ".repeat(tabs.length));
}

function quoteSpecialValues(yaml: string): string {
  return yaml.replace(ENTRY, (line: string, key: string, value: string) => {
    const needsQuotes = SPECIAL_TO_YAML.test(value) && !QUOTED.test(value);
    return needsQuotes ? `${key}: ${JSON.stringify(value)}` : line;
  });
}
