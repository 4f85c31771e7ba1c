import type { Database } from "../../state/database.ts";
import { stemOf } from "../../text/stems.ts";
import { contentWords, languageOf } from "../../text/stop_words.ts";
import { wordsOf } from "../../text/words.ts";
import type { Chunk, Message } from "./memory_format.ts";

/** The row of `terms` that counts all chunks. No word is empty. */
export const ALL_CHUNKS = "";

const CHUNK = /[^]{1,1500}(?=\s|$)|[^]{1,1500}/g;
/** Of a longer turn, the start and the end are searchable. All of it is stored. */
const MAX_INDEXED = 200_000;
/** A turn is also found by the end of the one before, which it often answers or builds on. */
const LEAD_IN = 600;

const stems = { en: new Map<string, string>(), de: new Map<string, string>() };

/** The stems of a text's content words. */
export function termsOf(text: string): string[] {
  const words = wordsOf(text);
  const language = languageOf(words);
  return contentWords(words, language).map((word) => {
    const stem = stems[language].get(word) ?? stemOf(word, language);
    if (stems[language].size < 200_000) stems[language].set(word, stem);
    return stem;
  });
}

/** Makes `text` what the index holds for a source. Only the chunks that differ are written. */
export function indexText(db: Database, { source, session, at, text }: Omit<Chunk, "id" | "terms">, leadIn = ""): void {
  const kept = text.length > MAX_INDEXED ? `${text.slice(0, MAX_INDEXED / 2)}\n${text.slice(-MAX_INDEXED / 2)}` : text;
  const pieces = new Set(kept.match(CHUNK));
  const [first] = pieces;
  for (const chunk of db.all<Chunk>("SELECT * FROM chunks WHERE source = ?", source)) {
    if (!pieces.delete(chunk.text)) removeChunk(db, chunk);
  }
  for (const piece of pieces) {
    const terms = [...termsOf(piece === first ? leadIn : ""), ...termsOf(piece)].join(" ");
    const id = db.run("INSERT INTO chunks VALUES (NULL, ?, ?, ?, ?, ?)", source, session, at, piece, terms);
    db.run("INSERT INTO search (rowid, terms) VALUES (?, ?)", id, terms);
    count(db, terms, 1);
  }
}

/** Brings a turn's chunks up to date with its messages. */
export function indexTurn(db: Database, turn: number): void {
  const messages = db.all<Message>(
    "SELECT * FROM messages WHERE turn = ? AND role IN ('prompt', 'answer', 'file') ORDER BY id",
    turn,
  );
  if (messages.length === 0) return;
  const { session, at } = messages[0];
  const before = db.get<Message>(
    "SELECT substr(text, -?) AS text FROM messages WHERE session = ? AND role = 'answer' AND id < ? ORDER BY id DESC LIMIT 1",
    LEAD_IN,
    session,
    turn,
  );
  const text = [...new Set(messages.map(({ text }) => text))].join("\n");
  indexText(db, { source: `turn-${turn}`, session, at, text }, before?.text);
}

/** Takes a chunk out of the index. */
export function removeChunk(db: Database, { id, terms }: Chunk): void {
  db.run("INSERT INTO search (search, rowid, terms) VALUES ('delete', ?, ?)", id, terms);
  db.run("DELETE FROM chunks WHERE id = ?", id);
  count(db, terms, -1);
}

/** FTS5 can only count a term's chunks by walking them all, so the counts are kept. */
function count(db: Database, terms: string, step: number): void {
  db.run(
    `INSERT INTO terms SELECT value, ?2 FROM json_each(?1) WHERE true
     ON CONFLICT (term) DO UPDATE SET chunks = chunks + ?2`,
    JSON.stringify([...new Set([ALL_CHUNKS, ...terms.split(" ")])]),
    step,
  );
}
