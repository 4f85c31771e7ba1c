import { LocalizedError } from "../messages/localized_error.ts";
import { pathToOpen } from "./follow_links.ts";
import { vaultPath, type VaultRoots } from "./vault_path.ts";

/**
 * The vault path of what `path` names, behind any links, so that the sandbox judges what is really read. Throws if
 * there is no such file. Also throws if it is outside the vault: a command, which has no sandbox, sees what a hook sees.
 */
export function realVaultPath(vault: VaultRoots, path: string): string {
  const real = vaultPath(vault, pathToOpen(vault, path));
  if (real === undefined) throw new LocalizedError((messages) => messages.files.outsideGrant);
  return real;
}
