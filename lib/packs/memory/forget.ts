import type { Database } from "../../state/database.ts";
import { fingerprint } from "../../text/fingerprint.ts";
import { learningName } from "./learnings.ts";
import type { Chunk, Learning, Message } from "./memory_format.ts";
import { indexTurn, removeChunk } from "./search_index.ts";

/** What is to be forgotten. */
export type Target = { session: string } | { learning: number } | { before: number };

/** Forgets for good: from the tables, from the file's bytes, and from every later catch-up or import. */
export function forget(db: Database, target: Target, now: Date): { sessions: number; learnings: number } {
  const counts = db.transaction(() => {
    const before = "before" in target ? target.before : 0;
    const session = "session" in target ? target.session : null;
    const learnings = db.all<Learning>(
      "SELECT * FROM learnings WHERE id = ? OR session = ? OR at < ?",
      "learning" in target ? target.learning : 0,
      session,
      before,
    );
    for (const { id, text } of learnings) {
      db.all<Chunk>("SELECT * FROM chunks WHERE source = ?", learningName(id)).forEach((chunk) =>
        removeChunk(db, chunk)
      );
      db.run("DELETE FROM learnings WHERE id = ?", id);
      mark(db, fingerprint(text), now.getTime());
    }
    const sessions = db.all<Message>(
      "SELECT session, max(at) AS at FROM messages WHERE session = ? OR at < ? GROUP BY session",
      session,
      before,
    );
    for (const { session: id, at } of sessions) forgetUpTo(db, id, session ? Math.max(at, now.getTime()) : before - 1);
    if (before) mark(db, "*", before - 1);
    db.run("DELETE FROM terms WHERE chunks = 0");
    db.run("INSERT INTO search (search) VALUES ('optimize')");
    return { sessions: sessions.length, learnings: learnings.length };
  });
  // Moving rows between pages can leave copies that secure_delete does not reach.
  db.run("VACUUM");
  for (let tries = 3; db.get<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)")?.busy; tries--) {
    if (tries === 0) {
      throw new Error("forgotten, but the text stays in the write-ahead log until the other sessions end");
    }
  }
  return counts;
}

function forgetUpTo(db: Database, session: string, until: number): void {
  mark(db, fingerprint(session), until);
  for (const { turn } of db.all<Message>("SELECT DISTINCT turn FROM messages WHERE session = ?", session)) {
    db.all<Chunk>("SELECT * FROM chunks WHERE source IN (?, ?)", `turn-${turn}`, `compaction-${turn}`).forEach((
      chunk,
    ) => removeChunk(db, chunk));
  }
  // Later summaries tell of the earlier turns, and later chunks are found by the turn before them.
  db.run("DELETE FROM messages WHERE session = ? AND (at <= ? OR role IN ('snapshot', 'compaction'))", session, until);
  const left = db.all<Message>("SELECT DISTINCT turn FROM messages WHERE session = ?", session);
  for (const { turn } of left) indexTurn(db, turn);
  if (left.length > 0) return;
  db.run("DELETE FROM sessions WHERE id = ?", session);
  db.run("DELETE FROM shown WHERE session = ?", session);
  db.run("DELETE FROM transcripts WHERE session = ?", session);
}

function mark(db: Database, key: string, until: number): void {
  db.run("INSERT INTO forgotten VALUES (?1, ?2) ON CONFLICT (key) DO UPDATE SET until = max(until, ?2)", key, until);
}
