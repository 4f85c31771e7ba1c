// The user can go back in a conversation and go on from there. What was said in between then no longer holds.
import { removeSource } from "../../../search/write_chunks.ts";
import type { Database } from "../../../state/database.ts";
import { turnSource } from "./sources.ts";

/** For a new prompt: if an earlier one followed the same row, the turns from that one on have been rewound. */
export function rewindTo(db: Database, session: string, follows: string): void {
  const replaced = db.get<{ turn: number }>(
    "SELECT turn FROM messages WHERE session = ? AND follows = ? AND NOT rewound",
    session,
    follows,
  );
  if (!replaced) return;

  const since = "session = ? AND turn >= ? AND role IN ('prompt', 'answer', 'file')";
  const turns = db.all<{ turn: number }>(`SELECT DISTINCT turn FROM messages WHERE ${since}`, session, replaced.turn);
  db.run(`UPDATE messages SET rewound = 1 WHERE ${since}`, session, replaced.turn);
  for (const { turn } of turns) removeSource(db, turnSource(turn));
}
