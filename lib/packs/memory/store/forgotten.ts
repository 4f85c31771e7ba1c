// The table `forgotten`. Its marks keep a catch-up or an import from bringing back what the user has erased. They hold
// only fingerprints, so they do not reveal what was erased.
import type { Database } from "../../../state/mod.ts";
import { fingerprint } from "../../../text/mod.ts";
import { storable } from "./sources.ts";

/** The key of the mark that applies to all sessions. */
const EVERYTHING = "*";

/** Marks a session (by its id) or a learning (by its text) as forgotten up to a time. */
export function markForgotten(db: Database, idOrText: string, until: number): void {
  extendMark(db, fingerprint(idOrText), until);
}

/** Marks all sessions as forgotten up to a time. */
export function markAllForgotten(db: Database, until: number): void {
  extendMark(db, EVERYTHING, until);
}

/** Records that an entry of this session was skipped because of the mark for all sessions. */
export function markPartlyForgotten(db: Database, session: string, until: number): void {
  db.run("INSERT OR IGNORE INTO forgotten VALUES (?, ?)", fingerprint(session), until);
}

/** The time up to which a session is forgotten, by its own mark or the one for all sessions. Zero if neither exists. */
export function forgottenUntil(db: Database, session: string): number {
  const sql = "SELECT max(until) AS until FROM forgotten WHERE key IN (?, ?)";
  return db.get<{ until: number }>(sql, EVERYTHING, fingerprint(session))?.until ?? 0;
}

/** Whether the session has a mark of its own, which means that some or all of it was forgotten. */
export function isPartlyForgotten(db: Database, session: string): boolean {
  return hasMark(db, fingerprint(session));
}

/** Whether a learning with exactly this text was forgotten. */
export function isForgottenLearning(db: Database, text: string): boolean {
  return hasMark(db, fingerprint(storable(text)));
}

function hasMark(db: Database, key: string): boolean {
  return db.get("SELECT 1 FROM forgotten WHERE key = ?", key) !== undefined;
}

function extendMark(db: Database, key: string, until: number): void {
  db.run("INSERT INTO forgotten VALUES (?1, ?2) ON CONFLICT (key) DO UPDATE SET until = max(until, ?2)", key, until);
}
