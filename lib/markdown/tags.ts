import type { Properties } from "./frontmatter.ts";
import { blocksWith, type Note, proseOf } from "./parse_note.ts";

// Beyond ASCII everything counts but blanks and the two Unicode punctuation blocks (dashes, typographic quotes).
const INLINE_TAG = /(?<=^|\s|\n[ \t>]{0,200})#((?:[\w/-]|[^\0-\x7F\s\u2000-\u200C\u200E-\u206F\u2E00-\u2E7F]){1,500})/g;
const WIKILINK = /\[\[[^[\]\n]*\]\]/g;

/** The form in which tags are compared. */
export function tagKey(tag: string): string {
  return tag.replace(/^#/, "").normalize().toLowerCase();
}

/** The tags of the `tags` property, as keys. */
export function propertyTags(properties: Properties): string[] {
  return (properties.get("tags") ?? []).flatMap((value) => value.split(/[\s,]+/)).map(tagKey).filter(Boolean);
}

/** The tags in a note's prose, as keys. */
export function inlineTags(note: Note): string[] {
  return blocksWith(note, /#[^\s#]/g)
    .flatMap((block) => [...proseOf(note, block).replace(WIKILINK, "[]").matchAll(INLINE_TAG)])
    .map((match) => tagKey(match[1]))
    .filter((tag) => /\D/.test(tag));
}
