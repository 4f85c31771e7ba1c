// Claude Code can work in a git worktree that it makes inside the vault. That worktree is then the vault. The hooks,
// and whatever else git does not carry, stay in the main checkout.
import { look, statIfPresent } from "../system/look.ts";
import { isAbsolute, resolvePath } from "../system/paths.ts";
import { realPath } from "../system/real_path.ts";
import { escapePattern } from "../text/escape_pattern.ts";
import { leadsOutside } from "./follow_links.ts";
import { WORKTREES_FOLDER } from "./own_paths.ts";
import { vaultPath, type VaultRoots } from "./vault_path.ts";

const WORKTREE = `${escapePattern(WORKTREES_FOLDER)}/[^/]+`;
const ENDS_IN_WORKTREE = new RegExp(`^(.+)/${WORKTREE}$`, "i");
const STARTS_WITH_WORKTREE = new RegExp(`^${WORKTREE}`, "i");

/** If `root` is that of a worktree, and this process may read its main checkout too: the root of that. */
export function findMainRoot(root: string): string | undefined {
  const main = ENDS_IN_WORKTREE.exec(root)?.[1];
  return main !== undefined && look(() => Deno.statSync(main)).kind === "found" ? main : undefined;
}

/** The root of the vault's worktree that a path lies in, or else that of the vault. A link is no worktree. */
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

/** The checkout to read a file of settings from: a worktree, or the main one if git has not brought it along. */
export function checkoutHolding(vault: VaultRoots, path: string): VaultRoots {
  return vault.main && look(() => Deno.lstatSync(`${vault.root}/${path}`)).kind === "absent" ? vault.main : vault;
}
