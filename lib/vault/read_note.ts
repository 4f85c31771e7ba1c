import { LocalizedError } from "../messages/mod.ts";
import { readText, type Tried, tryTo } from "../system/mod.ts";
import { pathToOpen } from "./follow_links.ts";
import type { VaultRoots } from "./vault_path.ts";
import { isInCloud } from "./walk.ts";

/** Reads a text file of the vault that the config, an event or another file names. It may lie behind a link. */
export function readNamedFile(vault: VaultRoots, path: string): Tried<string> {
  return tryTo(() => readText(pathToOpen(vault, path)));
}

/** Reads a note that a walk has listed. A walk lists no link to a file, which spares the work of following one. */
export function readListedNote(vault: VaultRoots, path: string): Tried<string> {
  const text = tryTo(() => readText(`${vault.root}/${path}`));
  if (text.kind !== "absent" || !isInCloud(vault.root, path)) return text;
  return { kind: "unreadable", error: new LocalizedError((messages) => messages.files.inCloud) };
}
