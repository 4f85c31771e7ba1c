// A vault path is relative to the vault's root, with `/`. The root itself is "".
import { pathBelow, resolvePath } from "../system/paths.ts";

/** The two spellings of a vault's root, both absolute and with `/`. */
export interface VaultRoots {
  /** As the sandbox was granted it. */
  root: string;
  /** With symbolic links resolved. */
  realRoot: string;
}

/** A name that starts with a dot, or what lies in `node_modules`. */
const HIDDEN_FROM_OBSIDIAN = /(?:^|\/)(?:\.|node_modules\/)/i;

/** A path as the vault names it, or undefined if it is outside. A relative one starts at the root. */
export function vaultPath(vault: VaultRoots, path: string): string | undefined {
  const absolute = resolvePath(vault.root, path);
  return pathBelow(vault.root, absolute) ?? pathBelow(vault.realRoot, absolute);
}

/** Whether a file is a Markdown note. */
export function isNote(path: string): boolean {
  return /\.md$/i.test(path);
}

/** Whether Obsidian sees a vault path, so that a walk of the vault would list it. */
export function isVisible(path: string): boolean {
  return !HIDDEN_FROM_OBSIDIAN.test(path);
}

/** A name in a folder of the vault, as a vault path. */
export function joinPath(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

/** A vault path as its folder and its last name. */
export function splitPath(path: string): { folder: string; name: string } {
  const slash = path.lastIndexOf("/");
  return { folder: path.slice(0, Math.max(slash, 0)), name: path.slice(slash + 1) };
}

/** The folders between the root and a vault path, the outermost first. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let slash = path.indexOf("/"); slash >= 0; slash = path.indexOf("/", slash + 1)) {
    folders.push(path.slice(0, slash));
  }
  return folders;
}
