// Compares and resolves paths, without touching the disk. This is the only module that imports pathe, which understands
// Windows paths on every platform. It must not use `Deno`, because Pi's extension runs it under Node.
import { basename, dirname, isAbsolute, normalize, relative } from "pathe";

export { basename, dirname, isAbsolute, relative };

/** Matches a backslash or anything but printable ASCII. Most paths have neither, and only need lowercasing. */
const NEEDS_FOLDING = /[^ -[\]-~]/;
/** Obsidian treats these as plain spaces. macOS puts the narrow no-break space into the names of screenshots. */
const NO_BREAK_SPACES = /[\u00A0\u202F]/g;
/** Windows' prefix for long paths, `\\?\` or `\\?\UNC\`. */
const LONG_PATH_PREFIX = /^[\\/]{2}\?[\\/](UNC[\\/])?/;
/** A trailing slash, except in the roots `/` and `C:/`. */
const TRAILING_SLASH = /(?<=[^:/])\/$/;

/** The form in which paths and names are compared: one separator, one case, one Unicode form. */
export function pathKey(path: string): string {
  const lower = path.toLowerCase();
  if (!NEEDS_FOLDING.test(lower)) return lower;
  return lower.normalize().replaceAll("\\", "/").replace(NO_BREAK_SPACES, " ");
}

/**
 * Resolves `path` against the folder `base`. The result is normalised, uses `/`, and ends in `/` only if it is a root.
 */
export function resolvePath(base: string, path: string): string {
  const plain = path.replace(LONG_PATH_PREFIX, (_, unc) => unc ? "//" : "");
  const joined = isAbsolute(plain) ? plain : `${base.replace(/[\\/]$/, "")}/${plain}`;
  return normalize(joined).replace(TRAILING_SLASH, "");
}

/** `path` relative to `folder`: "" for the folder itself, undefined if it is outside. Both must be resolved paths. */
export function pathBelow(folder: string, path: string): string | undefined {
  const outer = folder.split("/").filter(Boolean);
  const inner = path.split("/").filter(Boolean);
  const isInside = outer.length <= inner.length &&
    outer.every((name, index) => pathKey(name) === pathKey(inner[index]));
  return isInside ? inner.slice(outer.length).join("/") : undefined;
}

/** Whether two resolved folders are the same, or one lies inside the other. */
export function overlap(a: string, b: string): boolean {
  return pathBelow(a, b) !== undefined || pathBelow(b, a) !== undefined;
}

/** Makes a test of whether a relative path is one of `folders` or lies below one. */
export function within(folders: readonly string[]): (path: string) => boolean {
  const prefixes = folders.map((folder) => folder === "" ? "" : `${pathKey(folder)}/`);
  return (path) => prefixes.some((prefix) => folderKey(path).startsWith(prefix));
}

// The last result is cached, because many `within` tests in a row ask about the same path.
let lastPath = "";
let lastKey = "/";

function folderKey(path: string): string {
  if (path !== lastPath) {
    lastPath = path;
    lastKey = `${pathKey(path)}/`;
  }
  return lastKey;
}

/** Cleans a relative folder as people write it: `./AI\Regelwerk/` becomes `AI/Regelwerk`. The root becomes "". */
export function cleanFolder(folder: string): string {
  return folder.split(/[\\/]/).filter((name) => name !== "" && name !== ".").join("/");
}
