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

/** BM25's damping is k × (1 − b + b × relative length). With k = 1.2 and b = 0.5, this can be factored out. */
const DAMPING = 0.6;

/** Scores chunks by BM25, over all terms of a query. A chunk's length is measured against that of the others. */
export function scoreChunks(chunks: Chunk[], terms: QueryTerm[]): ScoredChunk[] {
  const usualLength = sumOf(chunks.map((chunk) => chunk.terms.length)) / chunks.length;

  return chunks.map((chunk) => {
    const damping = DAMPING * (1 + chunk.terms.length / usualLength);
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
