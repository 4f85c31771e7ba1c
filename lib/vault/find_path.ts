// Finds out where a vault path really is on disk: in which spelling, behind which links, and where a `mv` has put it.

import { LocalizedError } from "../messages/mod.ts";
import { namesIn, pathKey, statIfPresent, tryTo } from "../system/mod.ts";
import { isOutOfReach, pathToOpen } from "./follow_links.ts";
import { isAttachment, isNote, joinPath, splitPath, vaultPath, type VaultRoots } from "./vault_path.ts";

/**
 * A vault path as it is spelled on disk, if it exists in any letter case or Unicode form. Throws if it cannot be read.
 */
export function findPath(root: string, path: string): string | undefined {
  // On other platforms the file system may ignore case, so only a listing gives the true spelling.
  if (Deno.build.os === "linux" && tryTo(() => Deno.statSync(`${root}/${path}`)).kind === "found") return path;

  let found = "";
  for (const wanted of path.split("/").filter(Boolean)) {
    const names = namesIn(`${root}/${found}`);
    const key = pathKey(wanted);
    const name = names.includes(wanted) ? wanted : names.find((other) => pathKey(other) === key);
    if (name === undefined) return undefined;
    found = found ? `${found}/${name}` : name;
  }
  return found;
}

/** Whether a vault path is a folder, in any letter case or Unicode form. Throws if it cannot be read. */
export function isFolder(root: string, path: string): boolean {
  const found = findPath(root, path);
  return found !== undefined && statIfPresent(`${root}/${found}`)?.isDirectory === true;
}

/**
 * Follows symbolic links within the vault and returns the real vault path, so that the sandbox checks the file that is
 * really read. A path in a linked folder is returned unchanged. Throws if the file is missing or out of reach.
 */
export function realVaultPath(vault: VaultRoots, path: string): string {
  const real = vaultPath(vault, pathToOpen(vault, path));
  if (real !== undefined) return real;
  if (isOutOfReach(vault, path)) throw new LocalizedError((messages) => messages.files.outsideGrant);
  return path;
}

/** Where a file or folder is after `mv from to`. Undefined if it is still at `from`, or is not at the target. */
export function arrivalOf(root: string, from: string, to: string): string | undefined {
  const isRespelled = pathKey(from) === pathKey(to);
  if (isRespelled) return findPath(root, to) === from ? undefined : findPath(root, to);
  return findPath(root, from) === undefined ? placeAtTarget(root, from, to) : undefined;
}

/**
 * Where `mv from to` has put `from`: inside `to` if that was a folder, and otherwise at `to`. Undefined if it is not
 * there.
 */
export function placeAtTarget(root: string, from: string, to: string): string | undefined {
  const target = findPath(root, to);
  if (target === undefined || !isFolder(root, target)) return target;
  const inside = findPath(root, joinPath(target, splitPath(from).name));
  // Otherwise `from` was renamed to the folder `target`. That is impossible if `from` is a file or `target` is the
  // root.
  return inside ?? (isNote(from) || isAttachment(from) || target === "" ? undefined : target);
}
