import { pathBelow, pathKey } from "../system/paths.ts";
import { findPath } from "../vault/find_path.ts";
import { statOf, staysInside } from "../vault/outgoing.ts";
import { walk } from "../vault/walk.ts";
import { fits, isLiteral } from "./words.ts";

/** Whether a path or pattern can be `target` or a folder above it. */
export function reaches(pattern: string, target: string): boolean {
  if (isLiteral(pattern)) return pathBelow(pattern, target) !== undefined;
  const names = pathKey(target).split("/");
  const key = pathKey(pattern);
  return names.some((_, index) => fits(key, names.slice(0, index + 1).join("/")));
}

/** The files that a vault path or pattern takes, folders' contents included. */
export function filesAt(root: string, pattern: string): string[] {
  const names = pattern.split("/");
  const open = names.findIndex((name) => !isLiteral(name));
  const base = findPath(root, names.slice(0, open < 0 ? undefined : open).join("/"));
  if (base === undefined || !staysInside(root, base)) return [];
  if (statOf(`${root}/${base}`)?.isFile) return [base];
  const { files } = walk(root, base);
  return open < 0 ? files : files.filter((file) => reaches(pattern, file));
}
