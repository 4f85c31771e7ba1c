import type { Chunk } from "./chunk.ts";
import type { QueryTerm } from "./query_terms.ts";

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
