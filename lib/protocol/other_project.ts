import { isAbsolute } from "../system/paths.ts";
import { vaultPath, type VaultRoots } from "../vault/vault_path.ts";
import type { HookOptions } from "./hook_options.ts";

/** Hooks in the user's settings run in every project. They are told where the agent started, and serve only theirs. */
export function isInOtherProject(vault: VaultRoots, options: Pick<HookOptions, "startedIn">, cwd: string): boolean {
  if (options.startedIn === undefined) return false;
  return ![options.startedIn, cwd].some((folder) => isAbsolute(folder) && vaultPath(vault, folder) !== undefined);
}
