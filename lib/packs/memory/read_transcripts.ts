import { entriesOf } from "../../agents/transcripts.ts";
import type { Database } from "../../state/database.ts";
import { ifPresent } from "../../system/look.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { statOf } from "../../vault/outgoing.ts";
import { vaultPath } from "../../vault/vault_path.ts";
import { readRows } from "./read_rows.ts";
import { storeEntries } from "./store_messages.ts";

/** A row of `transcripts`. */
interface Transcript {
  path: string;
  session: string;
  offset: number;
  turn: number;
}

/**
 * Stores what is new in a transcript, until its end or the deadline. The offset moves in the same transaction as the
 * messages, so a kill at any moment loses and repeats nothing. Gives the turn that it ended in,
 * and how many lines were no JSON.
 */
export function readTranscript(
  db: Database,
  vault: Vault,
  session: string,
  path: string,
  deadline = Infinity,
): { turn: number; damaged: number } {
  db.run("INSERT OR IGNORE INTO transcripts (path, session) VALUES (?, ?)", path, session);
  let [turn, damaged] = [0, 0];
  for (let more = true; more && Date.now() < deadline;) {
    more = db.transaction(() => {
      const known = db.get<Transcript>("SELECT * FROM transcripts WHERE session = ? AND path = ?", session, path);
      const size = ifPresent(() => Deno.statSync(path).size);
      turn = known?.turn ?? 0;
      if (!known || size === undefined || size === known.offset) return false;
      // A file that has shrunk was written anew.
      const offset = size < known.offset ? 0 : known.offset;
      const { rows, next, ...batch } = readRows(path, offset);
      damaged += batch.damaged;
      const entries = rows.flatMap(([row, position]) => entriesOf(row, position))
        .map((entry) => entry.kind === "file" ? { ...entry, text: vaultPath(vault, entry.text) ?? entry.text } : entry);
      turn = storeEntries(db, session, entries, turn, Date.now());
      db.run("UPDATE transcripts SET offset = ?, turn = ? WHERE session = ? AND path = ?", next, turn, session, path);
      return next > offset && next < size;
    });
  }
  return { turn, damaged };
}

/** Reads on in every known transcript that has grown: a session that was killed had no Stop and no SessionEnd. */
export function catchUp(db: Database, vault: Vault, deadline: number): void {
  for (const { path, session, offset } of db.all<Transcript>("SELECT * FROM transcripts ORDER BY rowid DESC")) {
    if ((statOf(path)?.size ?? 0) > offset) readTranscript(db, vault, session, path, deadline);
  }
}
