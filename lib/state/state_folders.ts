// Chooses the folder that holds a database. Each worktree has its own folder for state about the vault's files, while
// the memory is shared. A command in a read-only sandbox gets a temporary copy.
import { LocalizedError } from "../messages/mod.ts";
import { basename, DAY_MS, exists, ifPresent, namesIn, nativePath, statIfPresent, tryTo } from "../system/mod.ts";
import { mainCheckout, type VaultRoots, WORKTREES_FOLDER } from "../vault/mod.ts";
import type { Format } from "./database.ts";

const WORKTREES = "worktrees";

/** The folder for state about one checkout's files: `state` itself, or a subfolder for a worktree. */
export function checkoutState(state: string, vault: VaultRoots): string {
  return vault.main ? `${state}/${WORKTREES}/${basename(vault.root)}` : state;
}

/**
 * Deletes the state of worktrees that no longer exist, once it has been unused for a day. Each session may make a
 * worktree, and each worktree's history is as large as the vault.
 */
export function dropStateOfGoneWorktrees(state: string, vault: VaultRoots, now: number): void {
  for (const name of namesIn(`${state}/${WORKTREES}`)) {
    const folder = `${state}/${WORKTREES}/${name}`;
    const lastUsed = statIfPresent(folder)?.mtime?.getTime() ?? now;
    if (now - lastUsed < DAY_MS || exists(`${mainCheckout(vault).root}/${WORKTREES_FOLDER}/${name}`)) continue;
    // Another hook may be removing it too.
    ifPresent(() => Deno.removeSync(folder, { recursive: true }));
  }
}

/** Whether this process is unable to write a format's database, as in an agent's sandbox. */
export function isReadOnly(state: string, format: Format): boolean {
  return tryTo(() => Deno.openSync(`${state}/${format.file}`, { append: true }).close()).kind === "unreadable";
}

/**
 * The folder from which a command can read a database. SQLite has to write even to read, so a read-only database is
 * copied to a private folder that lasts until the process ends.
 */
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
