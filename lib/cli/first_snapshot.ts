import { followLinkedFolders, withHistory } from "../history/mod.ts";
import { tidyUp } from "../history/store/upkeep.ts";
import type { Setup } from "../install/setup.ts";
import { halfDoneLines, pendingLines } from "../packs/history/notices.ts";
import { bringUpToDate, describeProtection } from "../packs/history/status.ts";
import { print, showProgress } from "../system/stdio.ts";
import { openVault } from "../vault/open_vault.ts";
import { asLines } from "./command.ts";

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

  await withHistory({ vault, state: setup.state, keepsCopies: true, isExpected: () => setup.hadHistory }, (history) => {
    followLinkedFolders(history, setup.linkedFolders);
    bringUpToDate(history, onProgress);
    tidyUp(history, Infinity);
    const pending = [...pendingLines(history, { isRead: Deno.stdout.isTerminal() }), ...halfDoneLines(history)];
    print(`${asLines([...describeProtection(history), ...pending])}\n`);
  });
}
