import { blocksWith, detached, type Note, proseOf } from "./parse_note.ts";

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

const BLOCK_ID = /(?<=^|\s|\]\])\^([a-z\d-]+)[ \t]*(?:\|[ \t]*)?$/iy;
/** Most headings are such, and folding them costs a tenth. */
const PLAIN = /^[\w-]{1,50}(?: [\w-]{1,50}){0,20}$/;

/** The headings and block ids of a note. */
export function readAnchors(note: Note): Anchors {
  const headings: Heading[] = [];
  for (const { kind, start, end, level } of note.blocks) {
    if (kind === "heading") headings.push({ text: detached(headingText(note.text.slice(start, end))), level });
  }
  const blockIds: string[] = [];
  for (const block of blocksWith(note, "^")) {
    const prose = proseOf(note, block);
    BLOCK_ID.lastIndex = prose.lastIndexOf("^");
    const id = BLOCK_ID.exec(prose);
    if (id) blockIds.push(detached(id[1].toLowerCase()));
  }
  return { headings, blockIds };
}

/** The form in which Obsidian compares headings. */
export function headingKey(text: string): string {
  if (PLAIN.test(text)) return text.toLowerCase();
  return text.replace(/[!"#$%&()*+,.:;<=>?@^`{|}~/[\]\\\s]+/g, " ").trim().normalize().toLowerCase();
}

/** Makes a test of whether a fragment exists: one block id, or headings that each lie later and deeper. */
export function anchorTest({ headings, blockIds }: Anchors): (fragment: string[]) => boolean {
  const keys = headings.map(({ text }) => headingKey(text));
  const known = new Set(keys);
  for (const id of blockIds) known.add(`^${id}`);
  return (fragment) => {
    const last = fragment[fragment.length - 1];
    if (last.startsWith("^")) return known.has(last.toLowerCase());
    if (fragment.length === 1) return known.has(headingKey(last));
    const wanted = fragment.map(headingKey);
    // For each number of matched parts, the shallowest level at which that match can end.
    const levels = [0];
    keys.forEach((key, index) => {
      const { level } = headings[index];
      for (let part = Math.min(levels.length, wanted.length) - 1; part >= 0; part--) {
        if (key === wanted[part] && level > levels[part]) levels[part + 1] = Math.min(levels[part + 1] ?? level, level);
      }
    });
    return levels.length > wanted.length;
  };
}

function headingText(line: string): string {
  let start = 0;
  while (line[start] === "#") start++;
  const text = (start > 0 && !line[start]?.trim() ? line.slice(start) : line).trim();
  return text.endsWith("#") ? text.replace(/[ \t]#+$/, "").trimEnd() : text;
}
