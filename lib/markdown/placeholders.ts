// What Obsidian's templates, Templater and importers fill in when a template is used.
import { asObsidianReadsIt, parseYaml, type YamlResult } from "./yaml.ts";

/** `{{title}}` or `<% … %>`. */
const PLACEHOLDER = /\{\{.{0,500}?\}\}|<%[^]{0,2000}?%>/g;

/** Code that decides which lines there will be: `<%* if … %>`, `{% for … %}` or `{{#each …}}`. */
const CONTROL_CODE = /<%[-_]?\*|\{%|\{\{#/;

/** A character of private use, which YAML takes for text wherever it stands. */
const MASK = "\uE0F0";
const LINE_OF_MASKS = new RegExp(`^[ \\t]*${MASK}+[ \\t]*$`, "gm");

/** Whether a text holds a placeholder, or the mask of one. */
export function hasPlaceholder(text: string): boolean {
  return text.search(PLACEHOLDER) >= 0 || text.includes(MASK);
}

/** YAML that may be a template's, with plain text for each placeholder. All keeps its offset and its line. */
export function withPlaceholdersMasked(yaml: string): string {
  if (!hasPlaceholder(yaml)) return yaml;
  const masked = yaml.replace(PLACEHOLDER, (placeholder) => placeholder.replace(/[^\n]/g, MASK));
  // Such a line stands for any number of properties, or is the rest of a placeholder above it.
  return masked.replace(LINE_OF_MASKS, (line) => " ".repeat(line.length));
}

/** Parses YAML that may be a template's. Undefined if only running the template would tell what it comes to. */
export function parseTemplateYaml(yaml: string): YamlResult | undefined {
  return CONTROL_CODE.test(yaml) ? undefined : parseYaml(asObsidianReadsIt(withPlaceholdersMasked(yaml)));
}
