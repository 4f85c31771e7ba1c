import { clearIndex, indexText } from "../../../search/write_chunks.ts";
import type { Database } from "../../../state/database.ts";
import { allLearnings, indexLearning } from "./learnings.ts";
import { indexTurn, type StoredMessage } from "./messages.ts";
import { compactionSource } from "./sources.ts";

/** Makes the search index anew from the messages and learnings, with today's way of cutting words. */
export function rebuildIndex(db: Database): void {
  clearIndex(db);
  for (const { turn } of db.all<{ turn: number }>("SELECT DISTINCT turn FROM messages")) indexTurn(db, turn);
  for (const { id, session, at, text } of db.all<StoredMessage>("SELECT * FROM messages WHERE role = 'compaction'")) {
    indexText(db, { source: compactionSource(id), session, at, text });
  }
  for (const learning of allLearnings(db)) indexLearning(db, learning);
}
