// The anchors that GitHub and its kin give headings.
import type { Heading } from "./anchors.ts";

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
