import { REGISTRARS } from "../agents/registrars.ts";
import type { Messages } from "../messages/en.ts";
import { LocalizedError } from "../messages/localized_error.ts";
import { isOlder } from "../system/is_older.ts";
import { statIfPresent } from "../system/look.ts";
import { nativePath } from "../system/native_path.ts";
import { isVault } from "../vault/find_root.ts";
import { isNote } from "../vault/vault_path.ts";
import { walk } from "../vault/walk.ts";
import type { Setup } from "./setup.ts";

/** The oldest Deno with permission sets and all that is used of `node:sqlite`. */
const OLDEST_DENO = "2.5.0";

/** Throws unless `folder` is a vault. One that the user has named may do without Obsidian's folder. */
export function requireVault(folder: string, { named }: { named: boolean }): void {
  if (!statIfPresent(folder)?.isDirectory) {
    throw new LocalizedError((messages) => messages.install.noFolder(nativePath(folder)));
  }
  if (isVault(folder) || (named && walk(folder).files.some(isNote))) return;
  throw new LocalizedError((messages) => messages.install.noVault(nativePath(folder)));
}

/** What is too old on this machine, each with its remedy. */
export async function versionProblems(setup: Setup, messages: Messages): Promise<string[]> {
  const { deno } = Deno.version;
  const problems = isOlder(deno, OLDEST_DENO) ? [messages.install.denoTooOld(deno, OLDEST_DENO)] : [];
  for (const agent of setup.agents) problems.push(...await REGISTRARS[agent].checkVersion(messages));
  return problems;
}
