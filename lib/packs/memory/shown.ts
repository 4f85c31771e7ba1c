// Which memories a session's context holds already. Recall cannot write, so capture learns it from the transcript.
import type { Database } from "../../state/database.ts";
import { fingerprint } from "../../text/fingerprint.ts";
import { oneLine } from "../../text/one_line.ts";

const keyOf = (line: string) => fingerprint(oneLine(line));

/** Notes the recalled lines of injected context. Of the text, nothing is kept. */
export function noteShown(db: Database, session: string, context: string): void {
  for (const line of context.match(/^- \d{4}-\d\d-\d\d: .*/gm) ?? []) {
    db.run("INSERT OR IGNORE INTO shown VALUES (?, ?)", session, keyOf(line));
  }
}

/** Whether a session has been given this line since its last compaction. */
export function wasShown(db: Database, session: string, line: string): boolean {
  return db.get("SELECT 1 FROM shown WHERE session = ? AND key = ?", session, keyOf(line)) !== undefined;
}
