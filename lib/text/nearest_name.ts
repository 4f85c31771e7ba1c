// Finds the name that a mistyped name most likely means, for "did you mean" hints.

import { distance } from "fastest-levenshtein";
import { pathKey } from "../system/mod.ts";

/** Names grouped by their length and first two characters, and again by their length and last two characters. */
type Buckets = Map<number, string[]>;

/** A list of up to this many names is searched in full. A longer list is split into buckets of at most this size. */
const FEW_NAMES = 200;

const MAX_EDITS = 4;
const CHARACTERS_PER_EDIT = 6;

/** Shorter names, and dates such as `2026-01-02` or `2026-w01`, often differ by one edit without being typos. */
const MIN_LENGTH_FOR_TYPO = 4;
const DATE_OR_NUMBER = /^[\d\s._w-]+$/;

/** In a shorter name, a different first letter makes a different word: "plan" and "clan". */
const MIN_LENGTH_FOR_FIRST_LETTER = 6;

/** How much longer a name may be than its `pathKey`: a decomposed umlaut is two characters, and one in the key. */
const FOLDING_SLACK = 2;

/** A bucket's id has ten bits for each of two characters and for a length. V8 keeps such integers unboxed. */
const ID_PART_BITS = 10;
const ID_MASK = 0x3FFFFFFF;

/**
 * Makes a search for the closest of `names`. A typo usually leaves the start or the end of a name intact, so in a long
 * list only names with the same start or end are compared. A look-up thus costs the same in a vault of any size.
 */
export function nearestName(names: readonly string[]): (name: string) => string | undefined {
  const buckets = names.length > FEW_NAMES ? fillBuckets(names) : undefined;

  return (name) => {
    const key = pathKey(name);
    const maxEdits = allowedEdits(key);
    const candidates = buckets ? candidatesFor(key, maxEdits, buckets) : names;
    return closest(key, maxEdits, candidates);
  };
}

/** One edit for a name of up to 10 characters, two from 11, three from 17, and four from 23. */
function allowedEdits(key: string): number {
  if (key.length < MIN_LENGTH_FOR_TYPO || DATE_OR_NUMBER.test(key)) return 0;
  const byLength = Math.floor((key.length + 1) / CHARACTERS_PER_EDIT);
  return Math.min(Math.max(byLength, 1), MAX_EDITS);
}

function fillBuckets(names: readonly string[]): Buckets {
  const buckets: Buckets = new Map();
  for (const name of names) {
    const key = pathKey(name);
    for (const id of bucketIds(key, key.length)) {
      const bucket = buckets.get(id);
      if (!bucket) buckets.set(id, [name]);
      else if (bucket.length < FEW_NAMES) bucket.push(name);
    }
  }
  return buckets;
}

/** The names that start or end as `key` does, and whose length differs by at most `maxEdits`. */
function candidatesFor(key: string, maxEdits: number, buckets: Buckets): string[] {
  const candidates: string[] = [];
  for (let length = key.length - maxEdits; length <= key.length + maxEdits; length++) {
    for (const id of bucketIds(key, length)) candidates.push(...buckets.get(id) ?? []);
  }
  return candidates;
}

/** Two ids for names of this length: those that start like `key` (positive) and those that end like it (negative). */
function bucketIds(key: string, length: number): number[] {
  return [packPair(key, 0, length), -packPair(key, key.length - 2, length)];
}

/** Packs a length and the two characters at `offset` into a number. A collision only adds candidates. */
function packPair(key: string, offset: number, length: number): number {
  const withFirst = (length << ID_PART_BITS) ^ key.charCodeAt(offset);
  const withBoth = (withFirst << ID_PART_BITS) ^ key.charCodeAt(offset + 1);
  return withBoth & ID_MASK;
}

/** The name with the fewest edits, at most `maxEdits`. In a tie, the first name wins. */
function closest(key: string, maxEdits: number, names: readonly string[]): string | undefined {
  let best: string | undefined;
  let limit = maxEdits;

  for (const name of names) {
    if (Math.abs(name.length - key.length) > limit + FOLDING_SLACK) continue;
    const other = pathKey(name);
    if (key.length < MIN_LENGTH_FOR_FIRST_LETTER && other[0] !== key[0]) continue;

    // Two swapped letters count as one typo, though Levenshtein counts two edits.
    const edits = differsBySwap(key, other) ? 1 : distance(key, other);
    if (edits > limit) continue;

    best = name;
    limit = edits - 1;
  }
  return best;
}

function differsBySwap(a: string, b: string): boolean {
  if (a.length !== b.length) return false;

  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  if (at + 1 >= a.length) return false;

  const swapped = a.slice(0, at) + a[at + 1] + a[at] + a.slice(at + 2);
  return swapped === b;
}
