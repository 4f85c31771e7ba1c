import type { Heading } from "./anchors.ts";

const NEITHER_LETTER_NOR_DIGIT = /[^\p{L}\p{N}]+/gu;
const DROPPED_BY_GITHUB = /[^\p{L}\p{M}\p{N} _-]/gu;
/** The destination of a link in a heading is no part of its anchor. */
const DESTINATION = /\]\([^)]*\)/g;

/** Makes a test of whether a fragment finds a heading on GitHub. It is loose, since such sites differ in details. */
export function webAnchorTest(headings: Heading[]): (fragment: string) => boolean {
  const anchors = new Set<string>();
  for (const [slug, equal] of Map.groupBy(headings, ({ text }) => slugOf(text.replace(DESTINATION, "")))) {
    // The second of equal headings gets `-1`, and so on.
    for (let count = 0; count < equal.length; count++) anchors.add(count === 0 ? slug : slug + count);
  }
  return (fragment) => anchors.has(slugOf(fragment));
}

/** The anchor that GitHub gives a heading. */
export function webAnchorOf(text: string): string {
  return text.replace(DESTINATION, "").toLowerCase().replace(DROPPED_BY_GITHUB, "").replaceAll(" ", "-");
}

function slugOf(text: string): string {
  return text.normalize().toLowerCase().replace(NEITHER_LETTER_NOR_DIGIT, "");
}
