import { pathKey } from "../system/paths.ts";
import { findPath, isFolder } from "./find_path.ts";
import { isAttachment, isNote, joinPath, splitPath } from "./vault_path.ts";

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
