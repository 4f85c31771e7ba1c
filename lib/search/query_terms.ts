import type { Database } from "../state/mod.ts";
import { contentWords, isFiller, languageOf, lowered, stemsOf } from "../text/mod.ts";
import { cutWords } from "./content_stems.ts";
import { ALL_CHUNKS } from "./write_chunks.ts";

/** A word of a query. */
export interface QueryTerm {
  word: string;
  /** Those of its stems, in either language, that the index has. */
  stems: string[];
  /** How many chunks have it. */
  chunks: number;
  /** How much it says: the rarer, the more. */
  weight: number;
}

/** Of a longer query, the start and the end count: the question stands there. */
const MAX_CHARACTERS = 8000;
const MAX_WORDS = 80;
/** As if there were some more chunks, so that a word means something in an index that has just begun. */
const ASSUMED_CHUNKS = 20;
const FILLER_SHARE = 0.3;

/** The terms of a query, the rarest first. */
export function queryTerms(db: Database, query: string): QueryTerm[] {
  const words = queryWords(query).map((word) => ({ word, stems: stemsOf(word) }));
  const counts = chunkCounts(db, [ALL_CHUNKS, ...words.flatMap(({ stems }) => stems)]);
  const total = (counts.get(ALL_CHUNKS) ?? 0) + ASSUMED_CHUNKS;

  // Two forms of a word are one term.
  const termsByStem = new Map<string, QueryTerm>();
  for (const { word, stems } of words) {
    const chunks = Math.max(...stems.map((stem) => counts.get(stem) ?? 0));
    const rarity = Math.log((total + 1) / (chunks + 1));
    const weight = isFiller(word) ? rarity * FILLER_SHARE : rarity;
    termsByStem.set(stems[0], { word, stems: stems.filter((stem) => counts.get(stem)), chunks, weight });
  }
  return [...termsByStem.values()].sort((a, b) => b.weight - a.weight);
}

/** The weight of some terms together. */
export function weightOf(terms: QueryTerm[]): number {
  return terms.reduce((total, term) => total + term.weight, 0);
}

function queryWords(query: string): string[] {
  const half = MAX_CHARACTERS / 2;
  const all = cutWords(query.length > MAX_CHARACTERS ? `${query.slice(0, half)} ${query.slice(-half)}` : query);
  const words = [...new Set(contentWords(all, languageOf(all)))];
  if (words.length <= MAX_WORDS) return words;
  return [...words.slice(0, MAX_WORDS / 2), ...words.slice(-MAX_WORDS / 2)];
}

/** How many chunks have each of some terms. */
export function chunkCounts(db: Database, stems: string[]): Map<string, number> {
  const rows = db.all<{ term: string; chunks: number }>(
    "SELECT * FROM terms WHERE term IN (SELECT value FROM json_each(?))",
    JSON.stringify(stems),
  );
  return new Map(rows.map((row) => [row.term, row.chunks]));
}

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
