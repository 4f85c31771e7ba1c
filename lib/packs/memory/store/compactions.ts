import { indexText } from "../../../search/write_chunks.ts";
import type { Database } from "../../../state/database.ts";
import { fingerprint } from "../../../text/fingerprint.ts";
import { containsText } from "./contains_text.ts";
import { isPartlyForgotten } from "./forgotten.ts";
import { addMessage, NO_TURN } from "./messages.ts";
import { markCompacted } from "./sessions.ts";
import { clearShown } from "./shown.ts";
import { compactionSource } from "./sources.ts";
import { storable } from "./storable.ts";

/** The moment at which a session's earlier turns leave the agent's context. */
export interface Compaction {
  session: string;
  /** The last turn before it. */
  turn: number;
  at: number;
}

/** Notes a compaction, with its summary or "". The event and the transcript both bring it; one is kept. */
export function storeCompaction(db: Database, { session, turn, at }: Compaction, summary: string): void {
  markCompacted(db, session, turn);
  clearShown(db, session);

  const text = storable(summary);
  // A summary would bring back what was forgotten.
  if (!text || hasSummary(db, session, text) || isPartlyForgotten(db, session)) return;

  const key = `compaction:${fingerprint(text)}`;
  const id = addMessage(db, { session, key, turn: NO_TURN, role: "compaction", text, at });
  indexText(db, { source: compactionSource(id), session, at, text });
}

/** Stores memory's own summary of a session, as it was before a compaction. It is not searchable. */
export function storeSnapshot(db: Database, { session, turn, at }: Compaction, text: string): void {
  addMessage(db, { session, key: `snapshot:${turn}`, turn, role: "snapshot", text, at });
}

function hasSummary(db: Database, session: string, text: string): boolean {
  const stored = db.all<{ text: string }>(
    "SELECT text FROM messages WHERE session = ? AND role = 'compaction'",
    session,
  );
  return stored.some((other) => containsText(other.text, text) || containsText(text, other.text));
}
