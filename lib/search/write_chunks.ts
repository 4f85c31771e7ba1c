// Writes the full-text index. It has three tables: `chunks` holds the pieces of each text, the FTS5 table `search`
// indexes their stems, and `terms` counts the chunks that contain each stem.
import type { Database } from "../state/mod.ts";
import { contentStems } from "./content_stems.ts";

/** A text that can be found. */
interface IndexedText {
  /** The name under which the text is stored, replaced and removed. */
  source: string;
  /** The session that the text belongs to. The index only compares it with `exceptSession`. */
  session: string;
  at: number;
  text: string;
}

/** A row of `chunks`: a piece of a text. `terms` holds the stems by which it is found, separated by blanks. */
export interface Chunk extends IndexedText {
  id: number;
  terms: string;
}

/** The key of the row in `terms` that counts all chunks. It cannot clash, since no stem is empty. */
export const ALL_CHUNKS = "";

/** Up to 1,500 characters, cut at the end of a word if possible. */
const PIECE = /[^]{1,1500}(?=\s|$)|[^]{1,1500}/g;
/** Of a longer text, only the start and the end are searchable. */
const MAX_INDEXED = 200_000;

/**
 * Stores a text under its source, replacing the previous text. Only the chunks that differ are written. The first chunk
 * is also found by the words of `leadIn`.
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

/** Adds chunks whose terms are already computed. Adding many at once is much faster than adding each alone. */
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

/** Erases the words of removed chunks. Until this runs, they stay in `terms` and in FTS5's older segments. */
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
  // An FTS5 table with external content has to be told which terms the deleted row had.
  db.run("INSERT INTO search (search, rowid, terms) VALUES ('delete', ?, ?)", id, terms);
  db.run("DELETE FROM chunks WHERE id = ?", id);
  countTerms(db, [{ terms: terms.split(" ") }], -1);
}

/** Updates the counts in `terms`. FTS5 could count a term's chunks only by visiting them all. */
function countTerms(db: Database, chunks: { terms: string[] }[], step: 1 | -1): void {
  const counts = new Map<string, number>();
  for (const { terms } of chunks) {
    for (const term of new Set(terms).add(ALL_CHUNKS)) counts.set(term, (counts.get(term) ?? 0) + step);
  }
  // Without a WHERE, SQLite would parse ON CONFLICT as the start of a join's ON.
  db.run(
    `INSERT INTO terms SELECT value ->> 0, value ->> 1 FROM json_each(?) WHERE true
     ON CONFLICT (term) DO UPDATE SET chunks = chunks + excluded.chunks`,
    JSON.stringify([...counts]),
  );
}
