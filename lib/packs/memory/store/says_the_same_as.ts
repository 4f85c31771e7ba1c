import { wordsOf } from "../../../text/words.ts";

/** From this share of common trigrams on, two texts say the same. */
const LEAST_SHARE = 0.75;
/** A shorter text that differs in one word, a number or a "not", says something else. */
const SHORT_TEXT = 200;
const MAX_COMPARED = 20_000;

/** Makes a test of whether something says the same as a text, if perhaps in slightly other words. */
export function saysTheSameAs(text: string): (other: { text: string }) => boolean {
  const own = trigramsOf(text);
  const leastShare = text.length < SHORT_TEXT ? 1 : LEAST_SHARE;

  return (other) => {
    const theirs = trigramsOf(other.text);
    const common = own.intersection(theirs).size;
    const all = own.size + theirs.size - common;
    return common >= leastShare * all;
  };
}

function trigramsOf(text: string): Set<string> {
  const line = ` ${wordsOf(text.slice(0, MAX_COMPARED)).join(" ")} `;
  const trigrams = new Set<string>();
  for (let at = 0; at + 3 <= line.length; at++) trigrams.add(line.slice(at, at + 3));
  return trigrams;
}
