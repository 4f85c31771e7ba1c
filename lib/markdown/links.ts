import { lineCounter } from "./line_counter.ts";
import type { Note } from "./parse_note.ts";
import { blocksWith, proseOf } from "./prose.ts";
import { type Link, scanLinks } from "./scan_links.ts";
import { yamlScalars } from "./yaml.ts";

/** The `[[` of a wikilink, or the `](` of a Markdown link that does not plainly lead to the web. */
const MAY_BE_LINK = /\[\[|\]\((?!https?:)/g;

/** Starts and ends as `[[a]]` or `[a](b)` does. */
const SHAPED_LIKE_LINK = /^\[.*(?:\]\]|\))$/;

/** The wikilinks, embeds, Markdown links and property links of a note, in order. Web links are left out. */
export function readLinks(note: Note): Link[] {
  const links = propertyLinks(note);
  for (const block of blocksWith(note, MAY_BE_LINK)) {
    scanLinks({ prose: proseOf(note, block), source: note.text, start: block.start }, links);
  }

  const lineAt = lineCounter(note.text);
  for (const link of links) link.line = lineAt(link.offset);
  return links;
}

/** Obsidian: a property's value, alone or in a list, may be a link. Broken YAML has none. */
function propertyLinks({ text, yaml }: Note): Link[] {
  if (!yaml) return [];
  const mayHoldLink = yaml.includes("[[") || yaml.includes("](");
  if (!mayHoldLink) return [];

  const yamlStart = text.indexOf("\n") + 1;
  const links: Link[] = [];
  for (const { value, offset } of yamlScalars(yaml)) {
    const link = wholeValueLink(value);
    if (link) links.push({ ...link, offset: yamlStart + offset });
  }
  return links;
}

/** Obsidian: the link must be the whole value, so "see [[a]]" is none. */
function wholeValueLink(value: string): Link | undefined {
  if (!SHAPED_LIKE_LINK.test(value)) return undefined;

  const links: Link[] = [];
  const end = scanLinks({ prose: value, source: value, start: 0 }, links);
  return links.length === 1 && end === value.length ? links[0] : undefined;
}
