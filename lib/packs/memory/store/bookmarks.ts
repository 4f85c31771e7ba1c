// The table `transcripts`, which has a bookmark for each transcript.
import type { TranscriptFile } from "../../../protocol/mod.ts";
import type { Database } from "../../../state/mod.ts";

/** How far a transcript has been read. */
export interface Bookmark extends TranscriptFile {
  /** In bytes. */
  offset: number;
  /** The fingerprint of the last bytes before `offset`, or "" if unknown. */
  ending: string;
  /** The turn that is in progress at `offset`. */
  turn: number;
}

/** Puts a bookmark at the start of a transcript, unless it has one. */
export function addBookmark(db: Database, { session, path }: TranscriptFile): void {
  db.run("INSERT OR IGNORE INTO transcripts (path, session) VALUES (?, ?)", path, session);
}

export function bookmarkOf(db: Database, { session, path }: TranscriptFile): Bookmark | undefined {
  return db.get<Bookmark>("SELECT * FROM transcripts WHERE session = ? AND path = ?", session, path);
}

/** Whether any transcript of a session has a bookmark. */
export function hasBookmark(db: Database, session: string): boolean {
  return db.get("SELECT 1 FROM transcripts WHERE session = ?", session) !== undefined;
}

/** Every bookmark, the newest first. */
export function allBookmarks(db: Database): Bookmark[] {
  return db.all<Bookmark>("SELECT * FROM transcripts ORDER BY rowid DESC");
}

export function moveBookmark(db: Database, { session, path, offset, ending, turn }: Bookmark): void {
  const sql = "UPDATE transcripts SET offset = ?, ending = ?, turn = ? WHERE session = ? AND path = ?";
  db.run(sql, offset, ending, turn, session, path);
}
