// Finds the root of a vault, and of a worktree in it. Claude Code can work in a git worktree that it makes inside the
// vault, and that worktree then counts as the vault. The hooks, and other files that git does not track, stay in the
// main checkout.

import { dirname, isAbsolute, isFolderAt, realPath, resolvePath, statIfPresent, tryTo } from "../system/mod.ts";
import { escapePattern } from "../text/mod.ts";
import { leadsOutside } from "./follow_links.ts";
import { TOOLS_FOLDER, WORKTREES_FOLDER } from "./own_paths.ts";
import { vaultPath, type VaultRoots } from "./vault_path.ts";

const MARKERS = [TOOLS_FOLDER, ".obsidian"];

/** Whether a folder is marked as a vault. False if it may not be read, like every folder above a hook's grant. */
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

const WORKTREE = `${escapePattern(WORKTREES_FOLDER)}/[^/]+`;
const ENDS_IN_WORKTREE = new RegExp(`^(.+)/${WORKTREE}$`, "i");
const STARTS_WITH_WORKTREE = new RegExp(`^${WORKTREE}`, "i");

/** The root of the main checkout, if `root` is a worktree and this process may read the main checkout. */
export function findMainRoot(root: string): string | undefined {
  const main = ENDS_IN_WORKTREE.exec(root)?.[1];
  return main !== undefined && tryTo(() => Deno.statSync(main)).kind === "found" ? main : undefined;
}

/**
 * The root of the worktree that contains `path`, or else `root`. A symbolic link out of the vault is not a worktree.
 */
export function checkoutRootAt(root: string, path: string): string {
  if (!path.toLowerCase().includes("worktrees")) return root;
  const absolute = resolvePath(isAbsolute(root) ? root : Deno.cwd(), root);
  const vault = { root: absolute, realRoot: realPath(absolute) };
  const worktree = STARTS_WITH_WORKTREE.exec(vaultPath(vault, path) ?? "")?.[0];
  if (worktree === undefined || leadsOutside(vault, worktree)) return root;
  return statIfPresent(`${absolute}/${worktree}`)?.isDirectory ? `${absolute}/${worktree}` : root;
}

/** The main checkout of a worktree, or the vault itself: where the hooks are installed. */
export function mainCheckout(vault: VaultRoots): VaultRoots {
  return vault.main ?? vault;
}

/** The checkout to read a settings file from: the worktree if it has the file, and otherwise the main checkout. */
export function checkoutHolding(vault: VaultRoots, path: string): VaultRoots {
  return vault.main && tryTo(() => Deno.lstatSync(`${vault.root}/${path}`)).kind === "absent" ? vault.main : vault;
}
