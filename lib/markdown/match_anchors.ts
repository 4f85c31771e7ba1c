// Whether the part of a link after `#` finds a heading or a block.
import type { Anchors, Heading } from "./anchors.ts";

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
