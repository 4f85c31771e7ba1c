import type { Database } from "../../state/database.ts";
import { localDate } from "../../system/local_date.ts";
import { isChore } from "../../text/common_words.ts";
import { lowered } from "../../text/words.ts";
import { findChunks, queryTerms, type Term } from "./find_chunks.ts";
import type { Chunk } from "./memory_format.ts";
import { namedTime } from "./named_time.ts";

/** The best passage of a session, or a learning. */
export interface Hit {
  session: string;
  date: string;
  text: string;
  /** The learning's name, if the passage is one. */
  learning?: string;
}

/** Options of {@link search}. */
export interface SearchOptions {
  limit: number;
  now: Date;
  /** The session that asks, which needs no reminder of what is in its context. */
  except?: string;
  /** Nobody asked for this search, so a hit has to be plainly relevant. */
  strict?: boolean;
}

/** The lengths of an excerpt's two parts. */
const [LEAD, STRETCH] = [120, 300];
/** What the other passages of a session add to its best one, and what a date in the query adds. */
const SESSION_SHARE = 1.5;
const DATE_BOOST = 0.75;
/** For an unasked hit: the share of the query's weight that one passage has to cover, counting its eight rarest words. */
const LEAST_COVER = 0.3;

/** The sessions and learnings that fit a query, the best first, with one hit each. */
export function search(db: Database, query: string, { limit, now, except, strict }: SearchOptions): Hit[] {
  const terms = queryTerms(db, query);
  const chunks = findChunks(db, terms, { except });
  const usualLength = chunks.reduce((sum, { terms }) => sum + terms.length, 0) / chunks.length;
  const needed = LEAST_COVER * terms.slice(0, 8).reduce((sum, { weight }) => sum + weight, 0) *
    Math.max(1, terms.length / 16) ** 0.5;

  const sessions = new Map<string, { chunk: Chunk; score: number; best: number[]; found: Term[] }>();
  for (const chunk of chunks) {
    const damping = 0.6 * (1 + chunk.terms.length / usualLength); // BM25 with k = 1.2 and b = 0.5
    const parts = countsIn(chunk, terms).map((count, index) => terms[index].weight * count / (count + damping));
    const found = terms.filter((_, index) => parts[index] > 0);
    if (
      strict &&
      (found.length < 2 || found.every(({ word }) => isChore(word)) ||
        found.reduce((sum, { weight }) => sum + weight, 0) < needed)
    ) continue;
    const score = parts.reduce((sum, part) => sum + part, 0);
    const known = sessions.get(chunk.session);
    const best = parts.map((part, index) => Math.max(part, known?.best[index] ?? 0));
    sessions.set(chunk.session, known && known.score >= score ? { ...known, best } : { chunk, score, found, best });
  }

  const isThen = namedTime(query, now);
  const scored = [...sessions.values()].map(({ chunk, found, score, best }) => ({
    chunk,
    found,
    score: score + SESSION_SHARE * best.reduce((sum, part) => sum + part, 0),
  }));
  const top = Math.max(...scored.map(({ score }) => score));
  for (const entry of scored) if (isThen?.(entry.chunk.at)) entry.score += DATE_BOOST * top;
  return scored.sort((a, b) => b.score - a.score || b.chunk.at - a.chunk.at).slice(0, limit).map((
    { chunk, found },
  ) => ({
    session: chunk.session,
    date: localDate(new Date(chunk.at)),
    text: excerpt(chunk.text, found),
    learning: chunk.source.startsWith("learning-") ? chunk.source : undefined,
  }));
}

function countsIn(chunk: Chunk, terms: Term[]): number[] {
  const text = ` ${chunk.terms} `;
  return terms.map(({ stems }) => {
    let count = 0;
    for (const stem of stems) for (let at = -1; (at = text.indexOf(` ${stem} `, at + 1)) >= 0;) count++;
    return count;
  });
}

/** The start of a text, which is the question, and of the rest the stretch in which the found words weigh most. */
function excerpt(text: string, found: Term[]): string {
  const line = text.normalize().trim().replace(/\s*\n\s*/g, " / ");
  if (line.length <= LEAD + STRETCH) return line;
  const lower = lowered(line);
  const weightAt = (from: number) =>
    found.reduce(
      (sum, { word, weight }) => sum + (lower.slice(from, from + STRETCH / 2).includes(word.slice(0, 4)) ? weight : 0),
      0,
    );
  let best = LEAD;
  for (let from = LEAD; from < line.length; from += 40) if (weightAt(from) > weightAt(best)) best = from;
  const start = Math.max(LEAD, Math.min(best, line.length - STRETCH));
  const rest = line.slice(start, start + STRETCH) + (start + STRETCH < line.length ? "…" : "");
  return start === LEAD
    ? line.slice(0, LEAD) + rest
    : `${line.slice(0, LEAD).replace(/ \S*$/, "")} … ${rest.replace(/^\S* /, "")}`;
}

/** A limit on the number of hits. Throws if it is none. */
export function wholeLimit(limit: string | number): number {
  if (!/^[1-9]\d*$/.test(String(limit))) throw new Error("the limit must be a whole number above 0");
  return Number(limit);
}
