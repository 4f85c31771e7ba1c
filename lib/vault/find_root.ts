import { isFolderAt } from "../system/look.ts";
import { dirname, resolvePath } from "../system/paths.ts";
import { TOOLS_FOLDER } from "./own_paths.ts";
import { findMainRoot } from "./worktree.ts";

const MARKERS = [TOOLS_FOLDER, ".obsidian"];

/** Whether a folder is marked as a vault. One that may not be read, as all are above a hook's grant, cannot serve. */
export function isVault(folder: string): boolean {
  return MARKERS.some((marker) => isFolderAt(folder, marker));
}

/** The nearest vault at or above `cwd`, else `cwd` itself. */
export function findRoot(cwd: string): string {
  const start = resolvePath(".", cwd);
  for (let folder = start;; folder = dirname(folder)) {
    if (isVault(folder) || isVault(findMainRoot(folder) ?? folder)) return folder;
    if (dirname(folder) === folder) return start;
  }
}

/** The vault that the running script is installed in, two levels above its folder. */
export function rootAboveScript(): string {
  const { host, pathname } = new URL(Deno.mainModule);
  // On Windows a file URL has a slash before the drive, or the host of a network share.
  const script = host ? `//${host}${pathname}` : pathname.replace(/^\/(?=[a-z]:)/i, "");
  return resolvePath(dirname(decodeURIComponent(script)), "../..");
}
