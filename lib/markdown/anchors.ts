import type { Block } from "./block_scan.ts";
import { outsideComments } from "./comment_ranges.ts";
import { detached } from "./detached.ts";
import type { Note } from "./parse_note.ts";
import { blocksWith, proseOf } from "./prose.ts";

/** A heading's text as written, and its level. */
export interface Heading {
  text: string;
  level: number;
}

/** What the part of a link after `#` can point to. */
export interface Anchors {
  headings: Heading[];
  /** In lower case, without the `^`. */
  blockIds: string[];
}

/** Obsidian: a block id is `^` with Latin letters, digits and dashes, at the end of its block. Case is ignored. */
const AFTER_BLANK_OR_WIKILINK = String.raw`(?<=^|\s|\]\])`;
const CARET_AND_ID = String.raw`\^([a-z\d-]+)`;
const END_OF_BLOCK_OR_ROW = String.raw`[ \t]*(?:\|[ \t]*)?$`;
const BLOCK_ID = new RegExp(`${AFTER_BLANK_OR_WIKILINK}${CARET_AND_ID}${END_OF_BLOCK_OR_ROW}`, "iy");

/** CommonMark §4.2: a heading may end in any number of `#` after a blank. They are no part of its text. */
const CLOSING_HASHES = /[ \t]#+$/;

/** The headings and block ids of a note. */
export function readAnchors(note: Note): Anchors {
  return { headings: readHeadings(note), blockIds: readBlockIds(note) };
}

/** Where the text of one of a note's headings stands, by its position among them. */
export function headingTextRange(note: Note, position: number): { start: number; end: number } {
  const block = headingBlocks(note)[position];
  const written = note.text.slice(block.start, block.end);
  const start = block.end - withoutOpeningHashes(written).trimStart().length;
  return { start, end: start + headingText(written).length };
}

/** Obsidian: a heading in a quote, a list or a `%%` comment is no target. */
function headingBlocks(note: Note): Block[] {
  const headings = note.blocks.filter((block) => block.kind === "heading" && !block.isNested);
  return outsideComments(note, headings, (block) => block.start);
}

function readHeadings(note: Note): Heading[] {
  return headingBlocks(note).map((block) => {
    const text = headingText(note.text.slice(block.start, block.end));
    return { text: detached(text), level: block.level };
  });
}

function headingText(written: string): string {
  const text = withoutOpeningHashes(written).trim();
  return text.endsWith("#") ? text.replace(CLOSING_HASHES, "").trimEnd() : text;
}

function withoutOpeningHashes(written: string): string {
  let hashes = 0;
  while (written[hashes] === "#") hashes++;

  // CommonMark §4.2: a blank or the line's end follows the marker. An underlined heading may start with a `#tag`.
  const isMarker = hashes > 0 && written.charAt(hashes).trim() === "";
  return isMarker ? written.slice(hashes) : written;
}

function readBlockIds(note: Note): string[] {
  const ids: string[] = [];
  for (const block of blocksWith(note, "^")) {
    const prose = proseOf(note, block);
    BLOCK_ID.lastIndex = prose.lastIndexOf("^");
    const match = BLOCK_ID.exec(prose);
    if (match) ids.push(detached(match[1].toLowerCase()));
  }
  return ids;
}
