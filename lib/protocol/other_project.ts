import { isAbsolute } from "../system/paths.ts";
import { placeInMainCheckout } from "../vault/place_in_main_checkout.ts";
import { vaultPath, type VaultRoots } from "../vault/vault_path.ts";
import type { HookOptions } from "./hook_options.ts";

/** Hooks in the user's settings run in every project. They are told where the agent started, and serve only theirs. */
export function isInOtherProject(vault: VaultRoots, options: Pick<HookOptions, "startedIn">, cwd: string): boolean {
  if (options.startedIn === undefined) return false;
  // A vault in a subfolder of a repository has its worktrees above it. There the hooks must say that they see nothing.
  const folders = [options.startedIn, cwd].filter(isAbsolute).flatMap((
    folder,
  ) => [folder, placeInMainCheckout(folder)]);
  return !folders.some((folder) => vaultPath(vault, folder) !== undefined);
}
