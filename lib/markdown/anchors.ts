import type { Block } from "./containers.ts";
import type { Note } from "./parse_note.ts";
import { blocksWith, outsideComments, proseOf } from "./prose.ts";
import { detached } from "./scanning.ts";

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

// Whether the part of a link after `#` finds a heading or a block.

/** Obsidian: in a heading, each run of these counts as one blank. `-`, `_` and `'` are not among them. */
const PUNCTUATION_AND_BLANKS = /[!"#$%&()*+,.:;<=>?@^`{|}~/[\]\\\s]+/g;

/** ASCII words with single blanks between them. Most headings are such, and folding them costs a tenth. */
const PLAIN_WORDS = /^[\w-]{1,50}(?: [\w-]{1,50}){0,20}$/;

/** The form in which Obsidian compares headings. */
export function headingKey(text: string): string {
  if (PLAIN_WORDS.test(text)) return text.toLowerCase();
  return text.replace(PUNCTUATION_AND_BLANKS, " ").trim().normalize().toLowerCase();
}

/** Makes a test of whether a fragment exists: one block id, or headings that each lie later and deeper. */
export function anchorTest({ headings, blockIds }: Anchors): (fragment: string[]) => boolean {
  const headingKeys = headings.map((heading) => headingKey(heading.text));

  // One set serves both, because a heading's key never holds a `^`.
  const known = new Set(headingKeys);
  for (const id of blockIds) known.add(`^${id}`);

  return (fragment) => {
    const last = fragment[fragment.length - 1];
    if (last.startsWith("^")) return known.has(last.toLowerCase());
    if (fragment.length === 1) return known.has(headingKey(last));
    return findNested(headings, headingKeys, fragment.map(headingKey)) !== undefined;
  };
}

/** Makes a search for the position of the heading that a fragment leads to. Of equal ones, that is the first. */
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
    // Backwards, so that one heading does not serve for two parts.
    for (let part = Math.min(shallowest.length, wanted.length) - 1; part >= 0; part--) {
      if (headingKeys[index] !== wanted[part] || level <= shallowest[part]) continue;
      shallowest[part + 1] = Math.min(shallowest[part + 1] ?? level, level);
    }
    if (shallowest.length > wanted.length) return index;
  }
  return undefined;
}

// The anchors that GitHub and its kin give headings.

const DROPPED_BY_GITHUB = /[^\p{L}\p{M}\p{N} _-]/gu;
const NEITHER_LETTER_NOR_DIGIT = /[^\p{L}\p{N}]+/gu;
/** The destination of a link in a heading is no part of its anchor. */
const DESTINATION = /\]\([^)]*\)/g;

/** The anchor of each heading. The second of equal ones gets `-1`, and so on. */
export function webAnchorsOf(headings: Heading[]): string[] {
  const timesSeen = new Map<string, number>();
  return headings.map(({ text }) => {
    const anchor = text.replace(DESTINATION, "").normalize().toLowerCase().replace(DROPPED_BY_GITHUB, "").replaceAll(
      " ",
      "-",
    );
    const times = timesSeen.get(anchor) ?? 0;
    timesSeen.set(anchor, times + 1);
    return times === 0 ? anchor : `${anchor}-${times}`;
  });
}

/** Makes a test of whether a fragment finds a heading. It is loose, since such sites differ in details. */
export function webAnchorTest(headings: Heading[]): (fragment: string) => boolean {
  const anchors = new Set(webAnchorsOf(headings).map(lettersAndDigits));
  return (fragment) => anchors.has(lettersAndDigits(fragment));
}

function lettersAndDigits(text: string): string {
  return text.normalize().toLowerCase().replace(NEITHER_LETTER_NOR_DIGIT, "");
}
