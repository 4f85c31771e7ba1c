// What is stored of a vault's files is kept apart for each of its worktrees. The memory is one for all.
import { LocalizedError } from "../messages/mod.ts";
import { basename, DAY_MS, exists, ifPresent, namesIn, nativePath, statIfPresent, tryTo } from "../system/mod.ts";
import { mainCheckout, type VaultRoots, WORKTREES_FOLDER } from "../vault/mod.ts";
import type { Format } from "./database.ts";

const WORKTREES = "worktrees";

/** The folder for what is stored of a vault's files, given its state folder. */
export function checkoutState(state: string, vault: VaultRoots): string {
  return vault.main ? `${state}/${WORKTREES}/${basename(vault.root)}` : state;
}

/** Each session may make a worktree, and its history is a copy of the vault. That goes once it has lain for a day. */
export function dropStateOfGoneWorktrees(state: string, vault: VaultRoots, now: number): void {
  for (const name of namesIn(`${state}/${WORKTREES}`)) {
    const folder = `${state}/${WORKTREES}/${name}`;
    const lastUsed = statIfPresent(folder)?.mtime?.getTime() ?? now;
    if (now - lastUsed < DAY_MS || exists(`${mainCheckout(vault).root}/${WORKTREES_FOLDER}/${name}`)) continue;
    // Another hook may be removing it too.
    ifPresent(() => Deno.removeSync(folder, { recursive: true }));
  }
}

// An agent's sandbox lets its commands read the state folder, and not write there. SQLite has to write even to read.

/** Whether a format's file is there, and this process may not write it. */
export function isReadOnly(state: string, format: Format): boolean {
  return tryTo(() => Deno.openSync(`${state}/${format.file}`, { append: true }).close()).kind === "unreadable";
}

/** For a command that only reads: the state folder or, if that is read-only, a private copy until the process ends. */
export function folderToRead(state: string, format: Format): string {
  if (!isReadOnly(state, format)) return state;

  const copy = tryTo(() => Deno.makeTempDirSync({ prefix: "vault-hooks-" }));
  if (copy.kind !== "found") throw new LocalizedError((messages) => messages.files.stateReadOnly(nativePath(state)));
  addEventListener("unload", () => Deno.removeSync(copy.value, { recursive: true }));
  for (const name of [format.file, `${format.file}-wal`]) {
    ifPresent(() => {
      Deno.copyFileSync(`${state}/${name}`, `${copy.value}/${name}`);
      Deno.chmodSync(`${copy.value}/${name}`, 0o600);
    });
  }
  return copy.value;
}
