import type { TranscriptEntry } from "../../../protocol/transcript.ts";
import type { Database } from "../../../state/database.ts";
import { storeCompaction } from "./compactions.ts";
import { dropEarlyAnswers } from "./early_answers.ts";
import { forgottenUntil, markPartlyForgotten } from "./forgotten.ts";
import { addMessage, indexTurn, NO_TURN, type StoredMessage, turnOfKey } from "./messages.ts";
import { rewindTo } from "./rewinds.ts";
import { noteShown } from "./shown.ts";
import { storable } from "./storable.ts";

/** Where the storing of some entries stands. */
interface Progress {
  session: string;
  turn: number;
  /** They are indexed once, at the end. */
  changedTurns: Set<number>;
}

/**
 * Stores a transcript's entries, which go on in `turn`, and gives the turn that they end in. One that has no time gets
 * `now`. Storing an entry again has no effect.
 */
export function storeEntries(
  db: Database,
  session: string,
  entries: TranscriptEntry[],
  turn: number,
  now: number,
): number {
  const progress: Progress = { session, turn, changedTurns: new Set() };
  const until = forgottenUntil(db, session);

  for (const entry of entries) {
    if (until > 0 && entry.at <= until) {
      markPartlyForgotten(db, session, until);
      progress.turn = NO_TURN;
    } else {
      storeEntry(db, { ...entry, at: entry.at || now }, progress);
    }
  }

  for (const changed of progress.changedTurns) indexTurn(db, changed);
  return progress.turn;
}

function storeEntry(db: Database, entry: TranscriptEntry, progress: Progress): void {
  const { session, turn } = progress;
  switch (entry.kind) {
    case "compaction":
      return storeCompaction(db, { session, turn, at: entry.at }, entry.text);
    case "injected":
      return noteShown(db, session, entry.text);
    case "failed":
      return dropFailedEdit(db, entry.key, progress);
    default:
      return storeMessage(db, entry.kind, entry, progress);
  }
}

function dropFailedEdit(db: Database, key: string, { session, turn, changedTurns }: Progress): void {
  const wasStored = db.run("DELETE FROM messages WHERE session = ? AND key = ? AND role = 'file'", session, key) !== 0;
  if (wasStored) changedTurns.add(turn);
}

function storeMessage(db: Database, role: StoredMessage["role"], entry: TranscriptEntry, progress: Progress): void {
  const { session, changedTurns } = progress;
  const { key, at, turnId, follows } = entry;
  const storedTurn = turnOfKey(db, session, key);
  if (storedTurn !== undefined) {
    progress.turn = storedTurn;
    return;
  }

  if (follows) rewindTo(db, session, follows);
  const text = storable(entry.text);
  const turn = role === "prompt" ? NO_TURN : progress.turn;
  progress.turn = addMessage(db, { session, key, turn, role, text, at, turnId, follows });
  changedTurns.add(progress.turn);
  if (role !== "answer") return;

  for (const earlyTurn of dropEarlyAnswers(db, session, text)) changedTurns.add(earlyTurn);
}
