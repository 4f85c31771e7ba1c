import type { Ledger } from "./ledger.ts";
import { MEGABYTE } from "./version_reader.ts";

const DAY_MS = 86_400_000;
/** Once the ledger is past its size, it is brought down to this share of it, so that this is not needed at every turn. */
const SHARE_AFTER_PRUNING = 0.9;
/** Turns go in so many steps at most, since each step has to look through all contents. */
const PRUNING_STEPS = 10;

/**
 * Drops turns that are too old and, oldest first, those that there is no room for. Gives how many went for want of
 * room. A file's last state stays.
 */
export function prune(ledger: Ledger, now: number): number {
  const { days, max_total_mb } = ledger.vault.config.history;
  removeTurns(ledger, ledger.turns.idsBefore(now - days * DAY_MS));

  const limit = max_total_mb * MEGABYTE;
  if (ledger.contents.usedBytes() <= limit) return 0;
  // The agent's latest turn is the one that people take back, so it stays whatever it takes.
  const latest = ledger.journal.latestTurnOfAgent() ?? Infinity;
  const older = ledger.turns.withEntries().filter((turn) => turn.id < latest && !turn.unfinished);
  const oldestFirst = older.map((turn) => turn.id).reverse();
  const step = Math.ceil(older.length / PRUNING_STEPS);
  while (oldestFirst.length > 0 && ledger.contents.usedBytes() > limit * SHARE_AFTER_PRUNING) {
    removeTurns(ledger, oldestFirst.splice(0, step));
  }
  return older.length - oldestFirst.length;
}

/** Removes turns with the contents that only they refer to, and gives the space back to the disk. */
export function removeTurns(ledger: Ledger, ids: number[]): void {
  if (ids.length === 0) return;
  ledger.db.transaction(() => {
    for (const id of ids) ledger.turns.remove(id);
    ledger.contents.dropUnused();
  });
  ledger.db.all("PRAGMA incremental_vacuum");
}
