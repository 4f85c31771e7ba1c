import { withLedger } from "../changes/ledger.ts";
import { observeNow } from "../changes/observe.ts";
import { readPendingFiles } from "../changes/snapshot.ts";
import type { Setup } from "../install/setup.ts";
import { describeProtection } from "../packs/history/protection.ts";
import { print, showProgress } from "../system/stdio.ts";
import { openVault } from "../vault/open_vault.ts";

/** Without a terminal, progress is a line every so often. */
const PROGRESS_PAUSE_MS = 3000;

/** Takes the history's first snapshot, or goes on with one that was cut off. Prints its progress and its result. */
export async function firstSnapshot(setup: Setup): Promise<void> {
  const vault = await openVault(setup.root);
  let shownAt = Date.now();
  function onProgress(done: number, total: number): void {
    const line = vault.messages.history.progress(done, total);
    if (Deno.stderr.isTerminal()) return showProgress(done < total ? line : "");
    if (done < total && Date.now() - shownAt < PROGRESS_PAUSE_MS) return;
    print(line);
    shownAt = Date.now();
  }

  await withLedger(vault, setup.state, { keepsContents: true }, (ledger) => {
    observeNow(ledger, Date.now());
    readPendingFiles(ledger, { deadline: Infinity, onProgress });
    print(`${describeProtection(ledger).join("\n")}\n`);
  });
}
