import { lowered } from "../text/words.ts";
import { type QueryTerm, weightOf } from "./query_terms.ts";

/** The lengths of an excerpt's two parts. */
const LEAD = 120;
const STRETCH = 300;
/** The distance between two places at which the stretch may start. */
const STEP = 40;
/** A word is looked for by so many of its first letters, which its other forms share. */
const WORD_START = 4;

/** On one line: the start of a text, which names its subject, and the stretch in which the found terms weigh most. */
export function excerpt(text: string, found: QueryTerm[]): string {
  const line = text.normalize().trim().replace(/\s*\n\s*/g, " / ");
  if (line.length <= LEAD + STRETCH) return line;

  const start = Math.min(heaviestPlace(line, found), line.length - STRETCH);
  const end = start + STRETCH;
  const lead = line.slice(0, LEAD);
  const stretch = line.slice(start, end) + (end < line.length ? "…" : "");
  if (start === LEAD) return lead + stretch;

  const leadInWholeWords = lead.replace(/ \S*$/, "");
  const stretchInWholeWords = stretch.replace(/^\S* /, "");
  return `${leadInWholeWords} … ${stretchInWholeWords}`;
}

/** Only the first half of a stretch is weighed, so that it also shows what follows the words. */
function heaviestPlace(line: string, found: QueryTerm[]): number {
  const lower = lowered(line);
  let best = { place: LEAD, weight: -Infinity };
  for (let place = LEAD; place < line.length; place += STEP) {
    const firstHalf = lower.slice(place, place + STRETCH / 2);
    const weight = weightOf(found.filter((term) => firstHalf.includes(term.word.slice(0, WORD_START))));
    if (weight > best.weight) best = { place, weight };
  }
  return best.place;
}
