import { DAY_MS } from "../system/local_date.ts";
import type { Ledger } from "./ledger.ts";
import { MEGABYTE } from "./version_reader.ts";

/** Once the ledger is past its size, it is brought down to this share of it, so that this is not needed at every turn. */
const SHARE_AFTER_PRUNING = 0.9;
/** Turns go in so many steps at most, since each step has to look through all contents. */
const PRUNING_STEPS = 10;

/** Drops the turns that are too old. A file's last state stays. */
export function pruneByAge(ledger: Ledger, now: number): void {
  removeTurns(ledger, ledger.turns.idsBefore(now - ledger.vault.config.history.days * DAY_MS));
}

/** Drops, oldest first, the turns that there is no room for. Gives how many, which the user has to be told. */
export function makeRoom(ledger: Ledger): number {
  const limit = ledger.vault.config.history.max_total_mb * MEGABYTE;
  if (ledger.contents.usedBytes() <= limit) return 0;
  // The agent's latest turn is the one that people take back, so it stays whatever it takes.
  const latest = [ledger.journal.latestTurnBy("agent"), ledger.journal.latestTurnBy("unsure")];
  const older = ledger.turns.withEntries().filter((turn) => !latest.includes(turn.id) && !turn.unfinished);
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
