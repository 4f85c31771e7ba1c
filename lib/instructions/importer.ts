import { isFolderAt, pathBelow, pathKey, resolvePath, tryTo } from "../system/mod.ts";
import { findPath } from "../vault/mod.ts";
import type { ImportSyntax } from "./import_syntax.ts";

/** A file whose imports are resolved. */
export interface Importer {
  root: string;
  /** The `pathKey` of each name in the vault's root. Throws if that cannot be listed. */
  namesInRoot(): Set<string>;
  path: string;
  syntax: ImportSyntax;
  /** The vault's folders at which its paths may start. The client starts at the first. */
  starts: string[];
}

/** A file or folder that a written path leads to. */
export interface Destination {
  /** Its vault path, as it is spelled on disk. */
  path: string;
  isFolder: boolean;
  /** Whether this machine's file system also takes the letter case and Unicode form that were written. */
  opensAsWritten: boolean;
}

/** Why the client does not load a file that is there. */
export type ImportFault =
  | "html"
  | "glued"
  | "enclosed"
  | "extension"
  | "blank"
  | "backslash"
  | "start"
  | "spelling"
  | "firstCharacter"
  | "trailing"
  | "name"
  | "type"
  | "folder";

/** What an `@path` means, and whether the client loads it. */
export interface ImportTarget {
  written: string;
  /** The vault path that it means. */
  path: string;
  exists: boolean;
  /** Why the client does not load it though it exists, and how it has to be written. */
  notLoaded?: { fault: ImportFault; correctPath: string };
}

/** A written path as a vault path, unless it leaves the vault. */
export function pathInVault({ root }: Importer, start: string, written: string): string | undefined {
  return pathBelow(root, resolvePath(`${root}/${start}`, written));
}

/** What a written path leads to, in any letter case or Unicode form. Throws if it cannot look. */
export function findDestination(importer: Importer, start: string, written: string): Destination | undefined {
  const { root } = importer;
  const wanted = pathInVault(importer, start, written);
  // Most mentions are prose, and `findPath` would list the root anew for each guess at them.
  if (!wanted || !importer.namesInRoot().has(pathKey(wanted.split("/")[0]))) return undefined;

  const path = findPath(root, wanted);
  // What its folder lists and yet is absent is a symbolic link to nothing.
  if (!path || isAbsent(root, path)) return undefined;
  return { path, isFolder: isFolderAt(root, path), opensAsWritten: wanted === path || !isAbsent(root, wanted) };
}

/** The same, if it is a file. */
export function findFile(importer: Importer, start: string, written: string): Destination | undefined {
  const found = findDestination(importer, start, written);
  return found?.isFolder ? undefined : found;
}

/**
 * Whether this machine's file system finds nothing under this spelling of a vault path. Linux takes only the exact
 * one. A symbolic link to nothing is absent, and a path that cannot be looked at is not.
 */
export function isAbsent(root: string, path: string): boolean {
  return tryTo(() => Deno.statSync(`${root}/${path}`)).kind === "absent";
}
