import { literalStart } from "../../shell/files_at.ts";
import { look } from "../../system/look.ts";
import { dirname, resolvePath } from "../../system/paths.ts";
import { vaultPath, type VaultRoots } from "../../vault/vault_path.ts";

/** Linux gives up after as many. */
const MAX_LINKS = 40;

/**
 * Where an absolute path or pattern leads through the vault's symbolic links, also if nothing is there yet. The hook may
 * not look outside the vault, so no link is followed there, in `explain` neither.
 */
export function behindLinks(vault: VaultRoots, path: string, { followsLast = true } = {}): string {
  let current = path;
  for (let count = 0; count < MAX_LINKS; count++) {
    const inVault = vaultPath(vault, current);
    if (inVault === undefined) return current;

    const next = behindFirstLink(vault, inVault, followsLast);
    if (next === undefined) return resolvePath(vault.root, inVault || ".");
    current = next;
  }
  return current;
}

/** A path, absolute or from the vault's root, and where it leads if that is elsewhere. Both are absolute. */
export function asNamedAndReal(vault: VaultRoots, path: string): string[] {
  const named = resolvePath(vault.root, path);
  return [...new Set([named, behindLinks(vault, named)])];
}

function behindFirstLink(vault: VaultRoots, path: string, followsLast: boolean): string | undefined {
  const names = path.split("/");
  const literalNames = literalStart(path).split("/").filter(Boolean).length;
  const toFollow = Math.min(literalNames, followsLast ? names.length : names.length - 1);

  for (let count = 1; count <= toFollow; count++) {
    const start = names.slice(0, count).join("/");
    const target = look(() => linkTarget(`${vault.root}/${start}`));
    // Nothing can be written below what cannot be looked at, but for the agents' settings, which are known by name.
    if (target.kind !== "found") return undefined;
    if (target.value === undefined) continue;

    const real = resolvePath(dirname(`${vault.realRoot}/${start}`), target.value);
    return [real, ...names.slice(count)].join("/");
  }
  return undefined;
}

function linkTarget(path: string): string | undefined {
  return Deno.lstatSync(path).isSymlink ? Deno.readLinkSync(path) : undefined;
}
