// The names under which the index holds memory's texts: a prefix and the id of a row.
import type { Database } from "../../../state/mod.ts";
import { fingerprint, redact } from "../../../text/mod.ts";

/** How the source of a turn starts. */
export const TURN_PREFIX = "turn-";
/** How the source of a learning starts. */
export const LEARNING_PREFIX = "learning-";

/** The source of a turn's prompt, answers and files. */
export function turnSource(turn: number): string {
  return `${TURN_PREFIX}${turn}`;
}

/** The source of a compaction's summary. */
export function compactionSource(messageId: number): string {
  return `compaction-${messageId}`;
}

/** The source of a learning, which is also the name by which users know it. */
export function learningName(id: number): string {
  return `${LEARNING_PREFIX}${id}`;
}

/** The id in a learning's name, or undefined if it is the name of something else. */
export function learningIdOf(name: string): number | undefined {
  const digits = name.slice(LEARNING_PREFIX.length);
  return name.startsWith(LEARNING_PREFIX) && /^\d+$/.test(digits) ? Number(digits) : undefined;
}

const MAX_TEXT = 1_000_000;

/** Text as it may be stored: without secrets and private parts, and of a bounded length. */
export function storable(text: string): string {
  const clean = redact(text).replaceAll("\0", "").trim();
  return clean.length > MAX_TEXT ? `${clean.slice(0, MAX_TEXT)} […]` : clean;
}

// The table `forgotten`. Its marks keep a catch-up or an import from bringing back what the user had erased. They hold
// fingerprints, so that they do not tell what that was.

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
