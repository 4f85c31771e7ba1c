// Deno's sandbox judges a path by its spelling, so a symbolic link in the vault would lead a hook anywhere.
import { ifPresent } from "../system/look.ts";
import { pathBelow, resolvePath } from "../system/paths.ts";
import type { VaultRoots } from "./vault_path.ts";

/**
 * The path by which to open a file of the vault: that of the file itself, behind any links. So the sandbox judges what
 * is really read. Throws if there is no such file.
 */
export function pathToOpen(vault: VaultRoots, path: string): string {
  const real = realLocation(vault, path);
  const inside = pathBelow(vault.realRoot, real);
  return inside === undefined ? real : `${vault.root}/${inside}`;
}

/** Whether a vault path is a link, or lies behind one, that leads out of the vault. Throws if that cannot be told. */
export function leadsOutside(vault: VaultRoots, path: string): boolean {
  const real = ifPresent(() => realLocation(vault, path));
  return real !== undefined && pathBelow(vault.realRoot, real) === undefined;
}

function realLocation(vault: VaultRoots, path: string): string {
  return resolvePath(vault.root, Deno.realPathSync(`${vault.root}/${path}`));
}
