// Anchors are what the part of a link after `#` points to: headings and block ids. This file reads them from a note,
// and matches a link's fragment against them, first by Obsidian's rules and then by GitHub's.

import type { Block } from "./containers.ts";
import type { Note } from "./parse_note.ts";
import { blocksWith, outsideComments, proseOf } from "./prose.ts";
import { detached } from "./scanning.ts";

/** A heading's text as written, and its level. */
export interface Heading {
  text: string;
  level: number;
}

/** The headings and block ids of a note. */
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

/** CommonMark §4.2: a heading may end in any number of `#` after a blank. They are not part of its text. */
const CLOSING_HASHES = /[ \t]#+$/;

export function readAnchors(note: Note): Anchors {
  return { headings: readHeadings(note), blockIds: readBlockIds(note) };
}

/** The range of a heading's text in the note. `position` is the heading's index in `Anchors.headings`. */
export function headingTextRange(note: Note, position: number): { start: number; end: number } {
  const block = headingBlocks(note)[position];
  const written = note.text.slice(block.start, block.end);
  const start = block.end - withoutOpeningHashes(written).trimStart().length;
  return { start, end: start + headingText(written).length };
}

/** Obsidian: a link cannot point to a heading in a quote, a list or a `%%` comment. */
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

/** Obsidian: in a heading, each run of these counts as one blank. `-`, `_` and `'` are not among them. */
const PUNCTUATION_AND_BLANKS = /[!"#$%&()*+,.:;<=>?@^`{|}~/[\]\\\s]+/g;

/** ASCII words with single blanks between them. Most headings look like this, and take a tenth of the time. */
const PLAIN_WORDS = /^[\w-]{1,50}(?: [\w-]{1,50}){0,20}$/;

/** The form in which Obsidian compares headings. */
export function headingKey(text: string): string {
  if (PLAIN_WORDS.test(text)) return text.toLowerCase();
  return text.replace(PUNCTUATION_AND_BLANKS, " ").trim().normalize().toLowerCase();
}

/** Makes a test of whether a link's fragment exists: a block id, a heading, or nested headings as in `[[Note#A#B]]`. */
export function anchorTest({ headings, blockIds }: Anchors): (fragment: string[]) => boolean {
  const headingKeys = headings.map((heading) => headingKey(heading.text));

  // One set holds headings and block ids, because a heading's key never contains a `^`.
  const known = new Set(headingKeys);
  for (const id of blockIds) known.add(`^${id}`);

  return (fragment) => {
    const last = fragment[fragment.length - 1];
    if (last.startsWith("^")) return known.has(last.toLowerCase());
    if (fragment.length === 1) return known.has(headingKey(last));
    return findNested(headings, headingKeys, fragment.map(headingKey)) !== undefined;
  };
}

/** Makes a search for the index of the heading that a fragment points to. Of equal headings, the first wins. */
export function headingFinder(headings: Heading[]): (fragment: string[]) => number | undefined {
  const headingKeys = headings.map((heading) => headingKey(heading.text));
  const firstWithKey = new Map(headingKeys.map((key, position) => [key, position] as const).reverse());
  return (fragment) =>
    fragment.length === 1
      ? firstWithKey.get(headingKey(fragment[0]))
      : findNested(headings, headingKeys, fragment.map(headingKey));
}

/** Obsidian: in `[[Note#A#B]]`, B must come later than A and lie deeper. Levels may be skipped. */
function findNested(headings: Heading[], headingKeys: string[], wanted: string[]): number | undefined {
  // At index n, the shallowest level at which a match of the first n parts can end.
  const shallowest = [0];

  for (let index = 0; index < headings.length; index++) {
    const { level } = headings[index];
    // Backwards, so that one heading cannot match two parts of the fragment.
    for (let part = Math.min(shallowest.length, wanted.length) - 1; part >= 0; part--) {
      if (headingKeys[index] !== wanted[part] || level <= shallowest[part]) continue;
      shallowest[part + 1] = Math.min(shallowest[part + 1] ?? level, level);
    }
    if (shallowest.length > wanted.length) return index;
  }
  return undefined;
}

const DROPPED_BY_GITHUB = /[^\p{L}\p{M}\p{N} _-]/gu;
const NEITHER_LETTER_NOR_DIGIT = /[^\p{L}\p{N}]+/gu;
/** The destination of a link in a heading is not part of the heading's anchor. */
const DESTINATION = /\]\([^)]*\)/g;

/** The anchor that GitHub gives each heading: "First steps" gets `first-steps`, and a repeat gets `first-steps-1`. */
export function webAnchorsOf(headings: Heading[]): string[] {
  const timesSeen = new Map<string, number>();
  return headings.map(({ text }) => {
    const lower = text.replace(DESTINATION, "").normalize().toLowerCase();
    const anchor = lower.replace(DROPPED_BY_GITHUB, "").replaceAll(" ", "-");
    const times = timesSeen.get(anchor) ?? 0;
    timesSeen.set(anchor, times + 1);
    return times === 0 ? anchor : `${anchor}-${times}`;
  });
}

/**
 * Makes a test of whether a fragment finds a heading on GitHub or a similar site. It compares only letters and digits,
 * since the sites differ in details.
 */
export function webAnchorTest(headings: Heading[]): (fragment: string) => boolean {
  const anchors = new Set(webAnchorsOf(headings).map(lettersAndDigits));
  return (fragment) => anchors.has(lettersAndDigits(fragment));
}

function lettersAndDigits(text: string): string {
  return text.normalize().toLowerCase().replace(NEITHER_LETTER_NOR_DIGIT, "");
}
