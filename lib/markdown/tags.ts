// Reads a note's tags from its properties and its prose.

import type { Properties } from "./frontmatter.ts";
import type { Note } from "./parse_note.ts";
import { blocksWith, proseOf } from "./prose.ts";

/** A tag follows a blank or the start of a line, after any quote markers. So the `#` in a URL does not start a tag. */
const TAG_BOUNDARY = String.raw`(?<=^|\s|\n[ \t>]{0,200})`;

/** Obsidian: a tag has letters, digits, `_`, `-` and `/`. Other ASCII punctuation ends it. */
const ASCII_TAG_CHARACTER = String.raw`[\w/-]`;

/** Unicode's two punctuation blocks (dashes, typographic quotes), less U+200D, which joins the parts of an emoji. */
const UNICODE_PUNCTUATION = String.raw`\u2000-\u200C\u200E-\u206F\u2E00-\u2E7F`;

/** Obsidian: beyond ASCII, all other characters count, emoji included. */
const OTHER_TAG_CHARACTER = String.raw`[^\0-\x7F\s${UNICODE_PUNCTUATION}]`;

const INLINE_TAG = new RegExp(`${TAG_BOUNDARY}#((?:${ASCII_TAG_CHARACTER}|${OTHER_TAG_CHARACTER}){1,500})`, "g");

/** A `#` that is not a heading's marker. */
const MAY_BE_TAG = /#[^\s#]/g;
const WIKILINK = /\[\[[^[\]\n]*\]\]/g;
const NON_DIGIT = /\D/;
const BLANKS_AND_COMMAS = /[\s,]+/;

/** The form in which tags are compared. Obsidian ignores case, and in a property the `#` is optional. */
export function tagKey(tag: string): string {
  return tag.replace(/^#/, "").normalize().toLowerCase();
}

/**
 * The tags of the `tags` property, as `tagKey` gives them. Obsidian does not read `tag`. Only versions before 1.9 split
 * `tags: a, b`, but both tags count here, since missing a tag that asks for a review is the worse error.
 */
export function propertyTags(properties: Properties): string[] {
  const values = properties.get("tags") ?? [];
  const written = values.flatMap((value) => value.split(BLANKS_AND_COMMAS));
  return written.map(tagKey).filter((tag) => tag !== "");
}

/** The tags in a note's prose, as `tagKey` gives them. As in Obsidian, tags in `%% … %%` comments count. */
export function inlineTags(note: Note): string[] {
  const tags: string[] = [];
  for (const block of blocksWith(note, MAY_BE_TAG)) {
    // In `[[Note #Heading]]`, the `#` starts no tag.
    const prose = proseOf(note, block).replace(WIKILINK, "[]");

    for (const match of prose.matchAll(INLINE_TAG)) {
      const tag = tagKey(match[1]);
      // Obsidian: a tag needs more than digits. `#y1984` is a tag, `#1984` is not.
      if (NON_DIGIT.test(tag)) tags.push(tag);
    }
  }
  return tags;
}
