import { LocalizedError } from "../messages/localized_error.ts";
import { type Look, look } from "../system/look.ts";
import { readText } from "../system/read_text.ts";
import { pathToOpen } from "./follow_links.ts";
import type { VaultRoots } from "./vault_path.ts";
import { isInCloud } from "./walk.ts";

/** Reads a text file of the vault that the config, an event or another file names. It may lie behind a link. */
export function readNamedFile(vault: VaultRoots, path: string): Look<string> {
  return look(() => readText(pathToOpen(vault, path)));
}

/** Reads a note that a walk has listed. A walk lists no link to a file, which spares the work of following one. */
export function readListedNote(vault: VaultRoots, path: string): Look<string> {
  const text = look(() => readText(`${vault.root}/${path}`));
  if (text.kind !== "absent" || !isInCloud(vault.root, path)) return text;
  return { kind: "unreadable", error: new LocalizedError((messages) => messages.files.inCloud) };
}
