// The full-text index is three tables: `chunks`, the FTS5 table `search` over their terms, and `terms`.
import type { Database } from "../state/mod.ts";
import { contentStems } from "./content_stems.ts";

/** A text that can be found. */
interface IndexedText {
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

/** Up to 1,500 characters that end at a word's end or, failing that, anywhere. */
const PIECE = /[^]{1,1500}(?=\s|$)|[^]{1,1500}/g;
/** Of a longer text, the start and the end are searchable. */
const MAX_INDEXED = 200_000;

/**
 * Makes a text what the index holds for its source. Only the chunks that differ are written. The first one is also
 * found by the words of `leadIn`.
 */
export function indexText(db: Database, indexed: IndexedText, leadIn = ""): void {
  const pieces = piecesOf(indexed.text);
  const missing = new Set(pieces);
  for (const chunk of chunksOf(db, indexed.source)) {
    const isCurrent = missing.delete(chunk.text);
    if (!isCurrent) removeChunk(db, chunk);
  }

  const chunks = [...missing].map((piece) => {
    const leadingStems = piece === pieces[0] ? contentStems(leadIn) : [];
    return { ...indexed, text: piece, terms: [...leadingStems, ...contentStems(piece)] };
  });
  addChunks(db, chunks);
}

/** Adds chunks whose terms are known. Many at once take far less time than each alone. */
export function addChunks(db: Database, chunks: (IndexedText & { terms: string[] })[]): void {
  if (chunks.length === 0) return;
  const ids = chunks.map(({ source, session, at, text, terms }) =>
    db.run("INSERT INTO chunks VALUES (NULL, ?, ?, ?, ?, ?)", source, session, at, text, terms.join(" "))
  );
  db.run("INSERT INTO search (rowid, terms) SELECT id, terms FROM chunks WHERE id >= ?", ids[0]);
  countTerms(db, chunks, 1);
}

/** Empties the index. */
export function clearIndex(db: Database): void {
  db.run("INSERT INTO search (search) VALUES ('delete-all')");
  db.run("DELETE FROM chunks");
  db.run("DELETE FROM terms");
}

/** Takes a source's text out of the index. */
export function removeSource(db: Database, source: string): void {
  for (const chunk of chunksOf(db, source)) removeChunk(db, chunk);
}

/** Erases the words of removed chunks, which stay in `terms` and in FTS5's older segments until then. */
export function purgeRemovedTerms(db: Database): void {
  db.run("DELETE FROM terms WHERE chunks = 0");
  db.run("INSERT INTO search (search) VALUES ('optimize')");
}

function piecesOf(text: string): string[] {
  const half = MAX_INDEXED / 2;
  const searchable = text.length > MAX_INDEXED ? `${text.slice(0, half)}\n${text.slice(-half)}` : text;
  return searchable.match(PIECE) ?? [];
}

function chunksOf(db: Database, source: string): Chunk[] {
  return db.all<Chunk>("SELECT * FROM chunks WHERE source = ?", source);
}

function removeChunk(db: Database, { id, terms }: Chunk): void {
  // An FTS5 table whose content lies in another table has to be told which terms a row had.
  db.run("INSERT INTO search (search, rowid, terms) VALUES ('delete', ?, ?)", id, terms);
  db.run("DELETE FROM chunks WHERE id = ?", id);
  countTerms(db, [{ terms: terms.split(" ") }], -1);
}

/** FTS5 can only count a term's chunks by walking them all, so the counts are kept. */
function countTerms(db: Database, chunks: { terms: string[] }[], step: 1 | -1): void {
  const counts = new Map<string, number>();
  for (const { terms } of chunks) {
    for (const term of new Set(terms).add(ALL_CHUNKS)) counts.set(term, (counts.get(term) ?? 0) + step);
  }
  // Without a WHERE, SQLite would read the ON as that of a join.
  db.run(
    `INSERT INTO terms SELECT value ->> 0, value ->> 1 FROM json_each(?) WHERE true
     ON CONFLICT (term) DO UPDATE SET chunks = chunks + excluded.chunks`,
    JSON.stringify([...counts]),
  );
}
