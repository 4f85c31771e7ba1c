import { look, type Unreadable } from "../system/look.ts";
import { pathBelow, pathKey } from "../system/paths.ts";
import { findPath } from "../vault/find_path.ts";
import { isOutOfReach } from "../vault/follow_links.ts";
import type { VaultRoots } from "../vault/vault_path.ts";
import { walk } from "../vault/walk.ts";
import { fits, hasAnyDepth, isLiteral } from "./words.ts";

/** Whether a path or pattern can be `target` or a folder above it. */
export function reaches(pattern: string, target: string): boolean {
  if (isLiteral(pattern)) return pathBelow(pattern, target) !== undefined;
  const names = pathKey(target).split("/");
  const key = pathKey(pattern);
  return names.some((_, index) => fits(key, names.slice(0, index + 1).join("/")));
}

/** Whether a path or pattern can be `folder`, a folder above it, or something in it. */
export function overlaps(pattern: string, folder: string): boolean {
  const depth = folder.split("/").length;
  return reaches(pattern.split("/").slice(0, depth).join("/"), folder);
}

/** A path up to the first name that holds a wildcard or an unknown value. */
export function literalStart(pattern: string): string {
  const names = pattern.split("/");
  const firstOpen = names.findIndex((name) => !isLiteral(name));
  return firstOpen < 0 ? pattern : names.slice(0, firstOpen).join("/");
}

/** What a vault path or pattern takes. */
export interface Contents {
  files: string[];
  /** The places in which it may take more. */
  unreadable: Unreadable[];
}

/** What a vault path or pattern takes, folders' contents included. Throws if a folder above it cannot be read. */
export function contentsAt(vault: VaultRoots, pattern: string): Contents {
  const start = findPath(vault.root, literalStart(pattern));
  if (start === undefined) return { files: [], unreadable: [] };

  const info = look(() => isOutOfReach(vault, start) ? undefined : Deno.statSync(`${vault.root}/${start}`));
  if (info.kind === "unreadable") return { files: [], unreadable: [{ path: start, error: info.error }] };
  if (info.kind === "absent" || info.value === undefined) return { files: [], unreadable: [] };
  if (info.value.isFile) return { files: [start], unreadable: [] };

  const { files, unreadable } = walk(vault.root, start);
  if (isLiteral(pattern)) return { files, unreadable };
  return {
    files: files.filter((file) => reaches(pattern, file)),
    unreadable: unreadable.filter(({ path }) => hasAnyDepth(pattern) || overlaps(pattern, path)),
  };
}
