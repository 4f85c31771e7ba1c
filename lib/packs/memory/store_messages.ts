// Adds to a session's messages. Every step can be repeated without effect.
import type { TranscriptEntry } from "../../protocol/transcript.ts";
import type { Database } from "../../state/database.ts";
import { fingerprint } from "../../text/fingerprint.ts";
import { redact } from "../../text/redact.ts";
import type { Message } from "./memory_format.ts";
import { indexText, indexTurn } from "./search_index.ts";
import { noteShown } from "./shown.ts";

/** The key of an answer that came with Stop, until the transcript has it too. */
const EARLY = "stop:";
const MAX_TEXT = 1_000_000;

/** Text as it may be stored. */
export function storable(text: string): string {
  const clean = redact(text).replaceAll("\0", "").trim();
  return clean.length > MAX_TEXT ? `${clean.slice(0, MAX_TEXT)} […]` : clean;
}

/** The time up to which all, or all of a session, was forgotten. Zero if nothing was. */
function forgottenUntil(db: Database, session: string): number {
  return db.get<{ until: number }>(
    "SELECT max(until) AS until FROM forgotten WHERE key IN ('*', ?)",
    fingerprint(session),
  )?.until ?? 0;
}

/** Whether some of this very session was forgotten. A summary of it would bring that back. */
function isCensored(db: Database, session: string): boolean {
  return db.get("SELECT 1 FROM forgotten WHERE key = ?", fingerprint(session)) !== undefined;
}

/** Stores a transcript's entries, which go on in `turn`. Returns the turn that they end in. */
export function storeEntries(
  db: Database,
  session: string,
  entries: TranscriptEntry[],
  turn: number,
  now: number,
): number {
  const until = forgottenUntil(db, session);
  const touched = new Set<number>();
  for (const { kind, key, text, at, turnId: promptId } of entries) {
    if (until > 0 && at <= until) {
      db.run("INSERT OR IGNORE INTO forgotten VALUES (?, ?)", fingerprint(session), until);
      turn = 0;
    } else if (kind === "compaction") storeCompaction(db, session, text, at || now, turn);
    else if (kind === "injected") noteShown(db, session, text);
    else if (kind === "failed") {
      if (db.run("DELETE FROM messages WHERE session = ? AND key = ? AND role = 'file'", session, key)) {
        touched.add(turn);
      }
    } else {
      const known = db.get<Message>("SELECT turn FROM messages WHERE session = ? AND key = ?", session, key);
      const message = { session, turn: kind === "prompt" ? 0 : turn, role: kind, text: storable(text), at: at || now };
      turn = known?.turn ?? insert(db, message, key, promptId);
      if (known) continue;
      touched.add(turn);
      if (kind === "answer") dropEarly(db, message, touched);
    }
  }
  for (const id of touched) indexTurn(db, id);
  return turn;
}

/** Stores the answer that Stop hands over before the transcript has it. */
export function storeEarlyAnswer(db: Database, session: string, answer: string, promptId: string, now: number): void {
  const text = storable(answer);
  const latest = "SELECT turn FROM messages WHERE session = ? AND role = 'prompt'";
  const own = promptId
    ? db.get<Message>(`${latest} AND prompt_id = ? ORDER BY id DESC LIMIT 1`, session, promptId)
    : undefined;
  if (!text || (!own && isCensored(db, session))) return;
  const turn = (own ?? db.get<Message>(`${latest} ORDER BY id DESC LIMIT 1`, session))?.turn ?? 0;
  const answers = db.all<Message>("SELECT text FROM messages WHERE turn = ? AND role = 'answer' ORDER BY id", turn);
  const key = `${EARLY}${turn}:${fingerprint(text)}`;
  if (squeezed(answers.map(({ text }) => text).join("")).includes(squeezed(text))) return;
  if (db.get("SELECT 1 FROM messages WHERE session = ? AND key = ?", session, key)) return;
  indexTurn(db, insert(db, { session, turn, role: "answer", text, at: now }, key));
}

/** Notes a compaction: what came before has left the agent's context. The client's summary comes twice; one is kept. */
export function storeCompaction(db: Database, session: string, summary: string, at: number, turn: number): void {
  db.run("UPDATE sessions SET compacted = max(compacted, ?) WHERE id = ?", turn, session);
  db.run("DELETE FROM shown WHERE session = ?", session);
  const text = storable(summary);

  const known = db.all<Message>("SELECT text FROM messages WHERE session = ? AND role = 'compaction'", session)
    .some((other) => squeezed(other.text).includes(squeezed(text)) || squeezed(text).includes(squeezed(other.text)));
  if (!text || known || isCensored(db, session)) return;
  const id = insert(db, { session, turn: 0, role: "compaction", text, at }, `compaction:${fingerprint(text)}`);
  indexText(db, { source: `compaction-${id}`, session, at, text });
}

/** Stores a message, and returns its turn. With turn 0 it starts one. */
export function insert(
  db: Database,
  { session, turn, role, text, at }: Omit<Message, "id">,
  key: string,
  promptId = "",
): number {
  const id = db.run(
    "INSERT OR IGNORE INTO messages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
    session,
    key,
    turn,
    role,
    text,
    at,
    promptId,
  );
  if (turn === 0) db.run("UPDATE messages SET turn = id WHERE id = ?", id);
  return turn || id;
}

function dropEarly(db: Database, { session, text }: Omit<Message, "id">, touched: Set<number>): void {
  const early = db.all<Message>(
    "SELECT * FROM messages WHERE session = ? AND key > ? AND key < ?",
    session,
    EARLY,
    `${EARLY}~`,
  );
  for (const { id, turn } of early.filter((other) => text && other.text.endsWith(text))) {
    db.run("DELETE FROM messages WHERE id = ?", id);
    indexText(db, { source: `turn-${turn}`, session, at: 0, text: "" });
    touched.add(turn);
  }
}

/** The client joins and wraps one text differently from place to place. */
function squeezed(text: string): string {
  return text.replace(/\s+/g, "");
}
