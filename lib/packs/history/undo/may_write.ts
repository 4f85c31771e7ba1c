// The ledger lies in a folder that hooks can write. Whatever it says, an undo stays inside the vault.
import { isFollowed } from "../../../changes/what_is_followed.ts";
import { look } from "../../../system/look.ts";
import { WINDOWS } from "../../../system/platform.ts";
import { foldersAbove } from "../../../vault/vault_path.ts";

/** On Windows these start a drive or a stream, or separate names; and it drops a dot or blank at a name's end. */
const UNSAFE_ON_WINDOWS = /[\\:]|[. ]$/;

/** Whether a path of the ledger is a plain vault path that the ledger follows. */
export function isSafePath(path: string): boolean {
  const isPlainName = (name: string) =>
    name !== "" && name !== "." && name !== ".." && !name.includes("\0") && !(WINDOWS && UNSAFE_ON_WINDOWS.test(name));
  return path.split("/").every(isPlainName) && isFollowed(path);
}

/** Whether all that exists on the way to a vault path is a real folder, and no link. */
export function hasPlainWay(root: string, path: string): boolean {
  for (const folder of foldersAbove(path)) {
    const entry = look(() => Deno.lstatSync(`${root}/${folder}`));
    if (entry.kind === "absent") return true;
    if (entry.kind === "unreadable" || !entry.value.isDirectory) return false;
  }
  return true;
}
