// The table `forgotten`. Its marks keep a catch-up or an import from bringing back what the user had erased. They hold
// fingerprints, so that they do not tell what that was.
import type { Database } from "../../../state/database.ts";
import { fingerprint } from "../../../text/fingerprint.ts";
import { storable } from "./storable.ts";

/** The key of the mark that holds for all sessions. */
const EVERYTHING = "*";

/** Notes that a session, by its id, or a learning, by its text, is forgotten up to a time. */
export function markForgotten(db: Database, idOrText: string, until: number): void {
  extendMark(db, fingerprint(idOrText), until);
}

/** Notes that all sessions are forgotten up to a time. */
export function markAllForgotten(db: Database, until: number): void {
  extendMark(db, EVERYTHING, until);
}

/** Notes that the mark for all sessions has kept something of this one from being stored. */
export function markPartlyForgotten(db: Database, session: string, until: number): void {
  db.run("INSERT OR IGNORE INTO forgotten VALUES (?, ?)", fingerprint(session), until);
}

/** The time up to which all, or all of a session, was forgotten. Zero if nothing was. */
export function forgottenUntil(db: Database, session: string): number {
  const sql = "SELECT max(until) AS until FROM forgotten WHERE key IN (?, ?)";
  return db.get<{ until: number }>(sql, EVERYTHING, fingerprint(session))?.until ?? 0;
}

/** Whether some or all of this very session was forgotten. */
export function isPartlyForgotten(db: Database, session: string): boolean {
  return hasMark(db, fingerprint(session));
}

/** Whether a learning with this very text was forgotten. */
export function isForgottenLearning(db: Database, text: string): boolean {
  return hasMark(db, fingerprint(storable(text)));
}

function hasMark(db: Database, key: string): boolean {
  return db.get("SELECT 1 FROM forgotten WHERE key = ?", key) !== undefined;
}

function extendMark(db: Database, key: string, until: number): void {
  db.run("INSERT INTO forgotten VALUES (?1, ?2) ON CONFLICT (key) DO UPDATE SET until = max(until, ?2)", key, until);
}
