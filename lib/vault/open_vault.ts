import { CONFIG_FILE, loadConfig, type LoadedConfig } from "../config/load_config.ts";
import type { Messages } from "../messages/en.ts";
import { CATALOGUES } from "../messages/languages.ts";
import { LocalizedError } from "../messages/localized_error.ts";
import { look } from "../system/look.ts";
import { nativePath } from "../system/native_path.ts";
import { isAbsolute, resolvePath } from "../system/paths.ts";
import { leadsOutside, pathToOpen } from "./follow_links.ts";
import type { VaultRoots } from "./vault_path.ts";

/** An open vault: what every feature is handed. */
export interface Vault extends VaultRoots, LoadedConfig {
  /** The catalogue of the config's language. */
  messages: Messages;
}

/** Opens the vault at `folder` and reads its config. Throws if there is no such folder. */
export async function openVault(folder: string): Promise<Vault> {
  // A hook may have no right to ask for its working folder.
  const root = resolvePath(isAbsolute(folder) ? folder : Deno.cwd(), folder);
  const info = look(() => Deno.statSync(root));
  if (info.kind !== "found" || !info.value.isDirectory) {
    throw new LocalizedError((messages) => messages.files.vaultUnreadable(nativePath(root)));
  }

  const roots = { root, realRoot: resolvePath(root, Deno.realPathSync(root)) };
  const loaded = await loadConfig(look(() => readConfigFile(roots)));
  return { ...roots, ...loaded, messages: CATALOGUES[loaded.config.language] };
}

/** A hook's sandbox refuses a link out of the vault. A command has none, and must see the same config. */
function readConfigFile(roots: VaultRoots): Uint8Array {
  if (leadsOutside(roots, CONFIG_FILE)) throw new LocalizedError((messages) => messages.config.linksOutside);
  return Deno.readFileSync(pathToOpen(roots, CONFIG_FILE));
}

/** What the user is told of a bad config, at the start of a session and after an edit of it. */
export function configNotices(vault: Vault): string[] {
  return vault.configProblems.map(vault.messages.config.ignoredUntilFixed);
}
