// A stop hands over the last answer before the transcript has it. It is stored under a key of its own until then.
import { removeSource } from "../../../search/write_chunks.ts";
import type { Database } from "../../../state/database.ts";
import { fingerprint } from "../../../text/fingerprint.ts";
import { containsText } from "./contains_text.ts";
import { isPartlyForgotten } from "./forgotten.ts";
import { addMessage, indexTurn, NO_TURN, type StoredMessage, turnOfKey } from "./messages.ts";
import { turnSource } from "./sources.ts";
import { storable } from "./storable.ts";

/** An answer that came with a stop. */
export interface EarlyAnswer {
  session: string;
  /** The agent's own name for the turn, or "". */
  turnId: string;
  text: string;
  at: number;
}

const KEY_PREFIX = "stop:";
/** Sorts after every key with the prefix, so that a range of the table's index finds them. */
const AFTER_LAST_KEY = `${KEY_PREFIX}~`;

/** Stores an early answer, unless its turn has it already. */
export function storeEarlyAnswer(db: Database, answer: EarlyAnswer): void {
  const { session, at } = answer;
  const text = storable(answer.text);
  if (!text) return;

  const ownTurn = turnWithId(db, session, answer.turnId);
  // Without its prompt, it may be the answer to one that was forgotten.
  if (ownTurn === undefined && isPartlyForgotten(db, session)) return;

  const turn = ownTurn ?? latestTurn(db, session);
  const key = `${KEY_PREFIX}${turn}:${fingerprint(text)}`;
  if (containsText(answersIn(db, turn), text) || turnOfKey(db, session, key) !== undefined) return;
  indexTurn(db, addMessage(db, { session, key, turn, role: "answer", text, at }));
}

/** Removes the early answers that end in a text from the transcript. Gives their turns, to be indexed anew. */
export function dropEarlyAnswers(db: Database, session: string, text: string): number[] {
  if (!text) return [];
  const early = db.all<StoredMessage>(
    "SELECT * FROM messages WHERE session = ? AND key > ? AND key < ?",
    session,
    KEY_PREFIX,
    AFTER_LAST_KEY,
  );

  const replaced = early.filter((answer) => answer.text.endsWith(text));
  for (const { id, turn } of replaced) {
    db.run("DELETE FROM messages WHERE id = ?", id);
    removeSource(db, turnSource(turn));
  }
  return replaced.map((answer) => answer.turn);
}

function turnWithId(db: Database, session: string, turnId: string): number | undefined {
  if (!turnId) return undefined;
  const sql =
    "SELECT turn FROM messages WHERE session = ? AND role = 'prompt' AND prompt_id = ? ORDER BY id DESC LIMIT 1";
  return db.get<{ turn: number }>(sql, session, turnId)?.turn;
}

function latestTurn(db: Database, session: string): number {
  const sql = "SELECT turn FROM messages WHERE session = ? AND role = 'prompt' ORDER BY id DESC LIMIT 1";
  return db.get<{ turn: number }>(sql, session)?.turn ?? NO_TURN;
}

function answersIn(db: Database, turn: number): string {
  const sql = "SELECT text FROM messages WHERE turn = ? AND role = 'answer' ORDER BY id";
  return db.all<{ text: string }>(sql, turn).map((answer) => answer.text).join("");
}
