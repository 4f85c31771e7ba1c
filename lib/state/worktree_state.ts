// What is stored of a vault's files is kept apart for each of its worktrees. The memory is one for all.
import { DAY_MS } from "../system/local_date.ts";
import { exists, ifPresent, namesIn, statIfPresent } from "../system/look.ts";
import { basename } from "../system/paths.ts";
import { WORKTREES_FOLDER } from "../vault/own_paths.ts";
import type { VaultRoots } from "../vault/vault_path.ts";
import { mainCheckout } from "../vault/worktree.ts";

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
