import { LocalizedError } from "../messages/mod.ts";
import type { Database } from "../state/mod.ts";
import type { QueryTerm } from "./query_terms.ts";
import type { Chunk } from "./write_chunks.ts";

/** Which chunks may be found. */
interface ChunkFilter {
  /** Only those whose source starts so. */
  sourcePrefix?: string;
  /** None that has this `session`. */
  exceptSession?: string;
  /** In spite of `exceptSession`, those whose source is this prefix with a number up to `upTo`. */
  spared?: { prefix: string; upTo: number };
  /** The most chunks to give. */
  limit?: number;
  /** Commoner terms are not searched for once the rarer ones have so many matches. */
  maxMatches?: number;
}

const MAX_TERMS = 12;
const MAX_MATCHES = 1500;
/** So many of the best matches go through the filter, and so many that pass it are given. */
const MAX_RANKED = 1000;
const MAX_FOUND = 60;

/** The chunks that FTS5 ranks best for some terms, which come with the rarest first. */
export function findChunks(db: Database, terms: QueryTerm[], filter: ChunkFilter): Chunk[] {
  const stems = affordableTerms(terms, filter.maxMatches ?? MAX_MATCHES).flatMap((term) => term.stems);
  if (stems.length === 0) return [];

  // Stems are letters and digits only, so the quotes hold.
  const anyStem = stems.map((stem) => `"${stem}"`).join(" OR ");
  // CROSS JOIN keeps SQLite from reordering the tables, and so keeps the order of the ranks.
  return db.all<Chunk>(
    `SELECT chunks.*
     FROM (SELECT rowid, rank FROM search WHERE search MATCH ?1 ORDER BY rank LIMIT ${MAX_RANKED}) AS ranked
     CROSS JOIN chunks ON chunks.id = ranked.rowid
     WHERE source LIKE ?2 || '%'
       AND (session != ?3 OR (source LIKE ?4 || '%' AND CAST(substr(source, length(?4) + 1) AS INTEGER) <= ?5))
     LIMIT ?6`,
    anyStem,
    filter.sourcePrefix ?? "",
    filter.exceptSession ?? "",
    filter.spared?.prefix ?? null,
    filter.spared?.upTo ?? null,
    filter.limit ?? MAX_FOUND,
  );
}

/** FTS5's time grows with the matches, so the commonest words are left to the scoring. */
function affordableTerms(terms: QueryTerm[], maxMatches: number): QueryTerm[] {
  const chosen: QueryTerm[] = [];
  let matches = 0;
  for (const term of terms.filter(({ chunks }) => chunks > 0).slice(0, MAX_TERMS)) {
    matches += term.chunks;
    if (matches > maxMatches && chosen.length > 0) break;
    chosen.push(term);
  }
  return chosen;
}

/** How well a chunk fits a query. */
export interface ScoredChunk {
  chunk: Chunk;
  /** What each term of the query adds to the score, in the order of the terms. */
  termScores: number[];
  score: number;
  /** The terms that add to the score. */
  found: QueryTerm[];
}

/** BM25's k and b, and the length of `terms` that a chunk is measured against; without one, that of the others. */
interface Damping {
  saturation: number;
  lengthShare: number;
  usualLength?: number;
}

const FOR_PASSAGES: Damping = { saturation: 1.2, lengthShare: 0.5 };

/** Scores chunks by BM25, over all terms of a query. */
export function scoreChunks(chunks: Chunk[], terms: QueryTerm[], settings = FOR_PASSAGES): ScoredChunk[] {
  const { saturation, lengthShare } = settings;
  const usualLength = settings.usualLength ?? sumOf(chunks.map((chunk) => chunk.terms.length)) / chunks.length;

  return chunks.map((chunk) => {
    const damping = saturation * (1 - lengthShare + lengthShare * chunk.terms.length / usualLength);
    const paddedStems = ` ${chunk.terms} `;
    const termScores = terms.map((term) => {
      const count = sumOf(term.stems.map((stem) => occurrences(paddedStems, ` ${stem} `)));
      return term.weight * count / (count + damping);
    });
    const found = terms.filter((_, index) => termScores[index] > 0);
    return { chunk, termScores, score: sumOf(termScores), found };
  });
}

/** The sum of some numbers. */
export function sumOf(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** Overlapping ones count, since two stems in a row share a blank. */
function occurrences(text: string, part: string): number {
  let count = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) count++;
  return count;
}

/** A limit on the number of hits. Throws if it is none. */
export function wholeLimit(limit: string | number): number {
  if (!/^[1-9]\d{0,8}$/.test(String(limit))) throw new LocalizedError((messages) => messages.memory.badLimit);
  return Number(limit);
}
