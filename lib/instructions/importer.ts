import { isFolderAt } from "../system/look.ts";
import { pathBelow, pathKey, resolvePath } from "../system/paths.ts";
import { findPath } from "../vault/find_path.ts";
import type { ImportSyntax } from "./import_syntax.ts";
import { isAbsent } from "./is_absent.ts";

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
