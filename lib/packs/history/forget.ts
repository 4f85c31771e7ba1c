import { changesOf } from "../../changes/change.ts";
import type { Ledger } from "../../changes/ledger.ts";
import { removeTurns } from "../../changes/prune.ts";
import { LocalizedError } from "../../messages/localized_error.ts";
import { isAtPath } from "./select_entries.ts";
import { withPartners } from "./undo/impossible_steps.ts";

/** Erases all versions of a file or folder, also under the names that it had before or after a move. */
export function forgetPath(ledger: Ledger, path: string): { changes: number; files: number } {
  const counts = ledger.db.transaction(() => {
    const entries = ledger.journal.all();
    const isWanted = isAtPath(path);
    const files = ledger.states.filesAt("");
    const named = [...entries, ...files].map((item) => item.path).filter(isWanted);
    const paths = withPartners(entries, new Set(named));

    const doomed = entries.filter((entry) => paths.has(entry.path));
    const present = files.filter((file) => paths.has(file.path) && file.version.content !== undefined);
    for (const entry of doomed) ledger.journal.remove(entry.id);
    for (const file of present) ledger.states.markNotKept(file.path, "forgotten");
    ledger.calls.forgetPaths((other) => paths.has(other));
    ledger.contents.dropUnused();
    return { changes: changesOf(doomed).length, files: present.length };
  });
  eraseFreeSpace(ledger);
  return counts;
}

/** Erases the turns from before a time, with the versions that only they hold. Gives how many had changes. */
export function forgetBefore(ledger: Ledger, time: number): number {
  const count = ledger.turns.withEntries().filter((turn) => turn.at < time).length;
  removeTurns(ledger, ledger.turns.idsBefore(time));
  eraseFreeSpace(ledger);
  return count;
}

/** Moving rows between pages can leave copies that secure_delete does not reach, and so does the write-ahead log. */
function eraseFreeSpace({ db }: Ledger): void {
  // The copy that VACUUM makes may be larger than the memory.
  db.run("PRAGMA temp_store = FILE");
  db.run("VACUUM");
  if (db.get<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)")?.busy) {
    throw new LocalizedError((messages) => messages.history.lingersInLog);
  }
}
