// The full-text index is three tables: `chunks`, the FTS5 table `search` over their terms, and `terms`.

/** A text that can be found. */
export interface IndexedText {
  /** Its name in the index. */
  source: string;
  /** What it belongs to. The index only compares this name. */
  session: string;
  at: number;
  text: string;
}

/** A row of `chunks`: a piece of a text, and the stems by which it is found, with a blank between two. */
export interface Chunk extends IndexedText {
  id: number;
  terms: string;
}

/** The row of `terms` that counts all chunks. No word is empty. */
export const ALL_CHUNKS = "";
