import type { Ledger } from "../../changes/ledger.ts";
import { MEGABYTE } from "../../changes/version_reader.ts";
import { oneLine } from "../../text/one_line.ts";
import { someNames } from "../../text/some_names.ts";

/** How much the history holds, and what it could not restore, as lines for install and doctor. */
export function describeProtection(ledger: Ledger): string[] {
  const { config, messages } = ledger.vault;
  const say = messages.history;
  const files = ledger.states.filesAt("");
  const folders = [...ledger.states.folders()].map(([path, { version }]) => ({ path: `${path}/`, version }));
  const unprotected = [...folders, ...files].filter(({ version }) => version.notKept);

  const kept = files.filter(({ version }) => !version.notKept).length;
  const megabytes = (ledger.contents.usedBytes() / MEGABYTE).toFixed(1);
  const lines = [say.status(kept, ledger.turns.withEntries().length, megabytes, config.history.max_total_mb)];
  for (const [reason, items] of Map.groupBy(unprotected, ({ version }) => version.notKept ?? "pending")) {
    lines.push(say.unprotected(items.length, say.notKept[reason], someNames(items.map(({ path }) => path), 3)));
  }
  return lines.map((line) => oneLine(line));
}

/** Whether the ledger knows the vault, and has read all of it. */
export function hasWholeSnapshot(ledger: Ledger): boolean {
  return ledger.states.fact("scanned") !== undefined && ledger.states.pendingFiles().length === 0;
}
