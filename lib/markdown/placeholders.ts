// What Obsidian's templates, Templater and importers fill in when a template is used.
import { asObsidianReadsIt, parseYaml, type YamlResult } from "./yaml.ts";

/** `{{title}}` or `<% … %>`. */
const PLACEHOLDER = /\{\{.{0,500}?\}\}|<%[^]{0,2000}?%>/g;

/** Code that decides which lines there will be: `<%* if … %>`, `{% for … %}` or `{{#each …}}`. */
const CONTROL_CODE = /<%[-_]?\*|\{%|\{\{#/;

/** A word that YAML takes for text, wherever it stands. */
const STAND_IN = "templatePlaceholder";
const LINE_OF_STAND_IN = new RegExp(`^[ \\t]*${STAND_IN}[ \\t]*$`, "gm");

/** Whether a text holds a placeholder, or the word that {@link parseTemplateYaml} has put in its place. */
export function hasPlaceholder(text: string): boolean {
  return text.search(PLACEHOLDER) >= 0 || text.includes(STAND_IN);
}

/** Parses YAML that may be a template's. Undefined if only running the template would tell what it comes to. */
export function parseTemplateYaml(yaml: string): YamlResult | undefined {
  if (CONTROL_CODE.test(yaml)) return undefined;
  // The line feeds stay, so that an error keeps its line.
  const filled = yaml.replace(PLACEHOLDER, (placeholder) => STAND_IN + placeholder.replace(/[^\n]+/g, ""));
  return parseYaml(asObsidianReadsIt(filled.replace(LINE_OF_STAND_IN, "")));
}
