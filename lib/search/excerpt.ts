// Shortens a found text to the part that is worth showing.

import { lowered } from "../text/mod.ts";
import { type QueryTerm, weightOf } from "./query_terms.ts";

/** The lengths of an excerpt's two parts: the start of the text, and the passage that matched. */
const LEAD = 120;
const PASSAGE = 300;
/** The passage may start every this many characters. */
const STEP = 40;
/** A word is matched by this many of its first letters, so that its other forms match too. */
const WORD_START = 4;

/** One line with the start of a text, which names its subject, and the passage in which the found terms weigh most. */
export function excerpt(text: string, found: QueryTerm[]): string {
  const line = text.normalize().trim().replace(/\s*\n\s*/g, " / ");
  if (line.length <= LEAD + PASSAGE) return line;

  const start = Math.min(bestPassageStart(line, found), line.length - PASSAGE);
  const end = start + PASSAGE;
  const lead = line.slice(0, LEAD);
  const passage = line.slice(start, end) + (end < line.length ? "…" : "");
  if (start === LEAD) return lead + passage;

  const leadInWholeWords = lead.replace(/ \S*$/, "");
  const passageInWholeWords = passage.replace(/^\S* /, "");
  return `${leadInWholeWords} … ${passageInWholeWords}`;
}

/** Where the best passage starts. Only its first half is weighed, so that it also shows what follows the words. */
function bestPassageStart(line: string, found: QueryTerm[]): number {
  const lower = lowered(line);
  let best = { place: LEAD, weight: -Infinity };
  for (let place = LEAD; place < line.length; place += STEP) {
    const firstHalf = lower.slice(place, place + PASSAGE / 2);
    const weight = weightOf(found.filter((term) => firstHalf.includes(term.word.slice(0, WORD_START))));
    if (weight > best.weight) best = { place, weight };
  }
  return best.place;
}
