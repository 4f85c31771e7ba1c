import { LocalizedError } from "../messages/localized_error.ts";
import { isOutOfReach, pathToOpen } from "./follow_links.ts";
import { vaultPath, type VaultRoots } from "./vault_path.ts";

/**
 * The vault path of what `path` names, behind any links within the vault, so that the sandbox judges what is really
 * read. In a linked folder, that is `path` itself. Throws if there is no such file, or if it is out of reach.
 */
export function realVaultPath(vault: VaultRoots, path: string): string {
  const real = vaultPath(vault, pathToOpen(vault, path));
  if (real !== undefined) return real;
  if (isOutOfReach(vault, path)) throw new LocalizedError((messages) => messages.files.outsideGrant);
  return path;
}
