// Deno's sandbox judges a path by its spelling, so a symbolic link in the vault would lead a hook anywhere.
import { ifPresent, overlap, pathBelow, resolvePath, tryTo } from "../system/mod.ts";
import { splitPath, type VaultRoots } from "./vault_path.ts";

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

/**
 * Whether a vault path leads out of the vault, and not into a linked folder that this process may read. Throws if that
 * cannot be told.
 */
export function isOutOfReach(vault: VaultRoots, path: string): boolean {
  if (!leadsOutside(vault, path)) return false;
  const isFolder = Deno.statSync(`${vault.root}/${path}`).isDirectory;
  const folder = realLocation(vault, isFolder ? path : splitPath(path).folder);
  const isInLinkedFolder = !overlap(folder, vault.realRoot) &&
    pathBelow(folder, realLocation(vault, path)) !== undefined;
  return !isInLinkedFolder || !mayRead(folder);
}

/** Whether the sandbox, if there is one, lets this process into a folder. */
export function mayRead(realFolder: string): boolean {
  return tryTo(() => Deno.statSync(realFolder)).kind === "found";
}

/** Where a vault path is, behind any links. Throws if there is nothing. */
export function realLocation(vault: VaultRoots, path: string): string {
  return resolvePath(vault.root, Deno.realPathSync(`${vault.root}/${path}`));
}
