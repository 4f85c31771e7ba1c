import { parseYaml, type YamlResult } from "./yaml.ts";

const ENTRY = /^([a-zA-Z_-]+):[ \t]+(.+)$/gm;
const SPECIAL = /[{}[\]*&#!|>%@`]|: /;

/**
 * Reads an agent's or skill's frontmatter as Claude Code does: as YAML, and failing that once more, with tabs as
 * blanks and with quotes around each one-line value that has a character special to YAML.
 */
export function readClientFrontmatter(yaml: string): YamlResult {
  const strict = parseYaml(yaml, { lastKeyWins: true });
  if (strict.error === undefined) return strict;
  const mended = yaml.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length)).replace(
    ENTRY,
    (line, key, value) =>
      SPECIAL.test(value) && !/^(["']).*\1$/.test(value) ? `${key}: ${JSON.stringify(value)}` : line,
  );
  return parseYaml(mended, { lastKeyWins: true });
}

/** The value of a field of parsed frontmatter. */
export function fieldOf(result: YamlResult, name: string): unknown {
  return result.error === undefined ? Reflect.get(Object(result.value), name) : undefined;
}

/** A field's text, or "" if it is absent or a list or mapping. */
export function textOf(result: YamlResult, name: string): string {
  const value = fieldOf(result, name) ?? "";
  return typeof value === "object" ? "" : String(value).trim();
}
