// Claude Code can work in a git worktree that it makes inside the vault. That worktree is then the vault. The hooks,
// and whatever else git does not carry, stay in the main checkout.
import { look, statIfPresent } from "../system/look.ts";
import { isAbsolute, resolvePath } from "../system/paths.ts";
import { realPath } from "../system/real_path.ts";
import { vaultPath, type VaultRoots } from "./vault_path.ts";

const WORKTREE_ROOT = /^(.+)\/\.claude\/worktrees\/[^/]+$/i;
const STARTS_WITH_WORKTREE = /^\.claude\/worktrees\/[^/]+/i;

/** The root of the main checkout, if `root` is that of one of its worktrees and this process may read both. */
export function mainCheckoutOf(root: string): string | undefined {
  const main = WORKTREE_ROOT.exec(root)?.[1];
  return main !== undefined && look(() => Deno.statSync(main)).kind === "found" ? main : undefined;
}

/** The root of the vault's worktree that a path lies in, or else that of the vault. */
export function rootAround(root: string, path: string): string {
  if (!/worktrees/i.test(path)) return root;
  const absolute = resolvePath(isAbsolute(root) ? root : Deno.cwd(), root);
  const inVault = vaultPath({ root: absolute, realRoot: realPath(absolute) }, path) ?? "";
  const worktree = STARTS_WITH_WORKTREE.exec(inVault)?.[0];
  return worktree !== undefined && statIfPresent(`${root}/${worktree}`)?.isDirectory ? `${root}/${worktree}` : root;
}

/** Where the hooks are installed. */
export function mainCheckout(vault: VaultRoots): VaultRoots {
  return vault.main ?? vault;
}

/** Where to read a file of settings: in a worktree, or in the main checkout if git has not brought it along. */
export function holderOf(vault: VaultRoots, path: string): VaultRoots {
  return vault.main && look(() => Deno.lstatSync(`${vault.root}/${path}`)).kind === "absent" ? vault.main : vault;
}
