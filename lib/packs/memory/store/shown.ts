// Which lines a session's context holds already. Recall cannot write, so capture learns it from the transcript.
import type { Database } from "../../../state/database.ts";
import { fingerprint } from "../../../text/fingerprint.ts";
import { oneLine } from "../../../text/one_line.ts";

/** Notes each line of injected context, whichever hook it came from. Of the text, nothing is kept. */
export function noteShown(db: Database, session: string, context: string): void {
  for (const line of context.split(/[\r\n]/)) {
    if (line) db.run("INSERT OR IGNORE INTO shown VALUES (?, ?)", session, keyOf(line));
  }
}

/** Whether a session has been given this line since its last compaction. */
export function wasShown(db: Database, session: string, line: string): boolean {
  return db.get("SELECT 1 FROM shown WHERE session = ? AND key = ?", session, keyOf(line)) !== undefined;
}

/** Notes that a session's context holds none of its lines any more. */
export function clearShown(db: Database, session: string): void {
  db.run("DELETE FROM shown WHERE session = ?", session);
}

/** A line passes through `oneLine` on its way to the agent, so it has the same key before and after. */
function keyOf(line: string): string {
  return fingerprint(oneLine(line));
}
