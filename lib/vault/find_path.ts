import { LocalizedError } from "../messages/mod.ts";
import { namesIn, pathKey, statIfPresent, tryTo } from "../system/mod.ts";
import { isOutOfReach, pathToOpen } from "./follow_links.ts";
import { isAttachment, isNote, joinPath, splitPath, vaultPath, type VaultRoots } from "./vault_path.ts";

/** A vault path as it is spelled on disk, if it exists in any letter case or Unicode form. Throws if it cannot look. */
export function findPath(root: string, path: string): string | undefined {
  // Elsewhere the file system may ignore case, and only a listing gives the true spelling.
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

/** Whether a vault path is a folder, in any letter case or Unicode form. Throws if it cannot look. */
export function isFolder(root: string, path: string): boolean {
  const found = findPath(root, path);
  return found !== undefined && statIfPresent(`${root}/${found}`)?.isDirectory === true;
}

/** Where a file or folder is after `mv from to`. Undefined if it has not left, or has not arrived. */
export function arrivalOf(root: string, from: string, to: string): string | undefined {
  const isRespelled = pathKey(from) === pathKey(to);
  if (isRespelled) return findPath(root, to) === from ? undefined : findPath(root, to);
  return findPath(root, from) === undefined ? placeAtTarget(root, from, to) : undefined;
}

/** The place that `mv from to` has filled: in `to` if that was a folder, and else `to` itself. */
export function placeAtTarget(root: string, from: string, to: string): string | undefined {
  const target = findPath(root, to);
  if (target === undefined || !isFolder(root, target)) return target;
  const inside = findPath(root, joinPath(target, splitPath(from).name));
  // A file does not become a folder, and nothing becomes the root.
  return inside ?? (isNote(from) || isAttachment(from) || target === "" ? undefined : target);
}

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
