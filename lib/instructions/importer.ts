// The types for resolving an `@path`, and the lookup of a written path on disk.
import { isFolderAt, pathBelow, pathKey, resolvePath, tryTo } from "../system/mod.ts";
import { findPath } from "../vault/mod.ts";
import type { ImportSyntax } from "./import_syntax.ts";

/** An instruction file whose imports are being resolved. */
export interface Importer {
  root: string;
  /** The `pathKey` of each name in the vault's root. Throws if that cannot be listed. */
  namesInRoot(): Set<string>;
  path: string;
  syntax: ImportSyntax;
  /** The vault folders from which the file's paths are tried. The client uses only the first. */
  starts: string[];
}

/** A file or folder that a written path leads to. */
export interface Destination {
  /** Its vault path, as it is spelled on disk. */
  path: string;
  isFolder: boolean;
  /** Whether the path opens exactly as written. On Linux, it does not if its letter case or Unicode form differs. */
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
  /** The vault path that the writer meant. */
  path: string;
  exists: boolean;
  /** Set if the file exists but the client does not load it: the reason, and how to write the path instead. */
  notLoaded?: { fault: ImportFault; correctPath: string };
}

/** A written path as a vault path, unless it leaves the vault. */
export function pathInVault({ root }: Importer, start: string, written: string): string | undefined {
  return pathBelow(root, resolvePath(`${root}/${start}`, written));
}

/** Looks up a written path, in any letter case or Unicode form. Throws if a folder cannot be read. */
export function findDestination(importer: Importer, start: string, written: string): Destination | undefined {
  const { root } = importer;
  const wanted = pathInVault(importer, start, written);
  // Rule out most guesses cheaply. Most mentions are prose, and `findPath` would list the root again for each guess.
  if (!wanted || !importer.namesInRoot().has(pathKey(wanted.split("/")[0]))) return undefined;

  const path = findPath(root, wanted);
  // A name that its folder lists but that is absent is a dangling symbolic link.
  if (!path || isAbsent(root, path)) return undefined;
  return { path, isFolder: isFolderAt(root, path), opensAsWritten: wanted === path || !isAbsent(root, wanted) };
}

/** Like `findDestination`, but only for files. */
export function findFile(importer: Importer, start: string, written: string): Destination | undefined {
  const found = findDestination(importer, start, written);
  return found?.isFolder ? undefined : found;
}

/**
 * Whether nothing exists under this spelling of a vault path. Linux accepts only the exact spelling. A dangling
 * symbolic link counts as absent, but a path that cannot be examined does not.
 */
export function isAbsent(root: string, path: string): boolean {
  return tryTo(() => Deno.statSync(`${root}/${path}`)).kind === "absent";
}
