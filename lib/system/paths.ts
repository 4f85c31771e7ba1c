// The only module that imports pathe, which reads Windows paths on every platform. It needs nothing of Deno's, since
// Pi's extension uses it under Node.
import { basename, dirname, isAbsolute, normalize, relative } from "pathe";

export { basename, dirname, isAbsolute, relative };

/** Anything but printable ASCII, and the backslash. Most paths have neither, and need only lower case. */
const NEEDS_FOLDING = /[^ -[\]-~]/;
/** Obsidian takes these for plain spaces. macOS puts the narrow one into the names of screenshots. */
const NO_BREAK_SPACES = /[\u00A0\u202F]/g;
/** Windows' prefix for long paths, `\\?\` or `\\?\UNC\`. */
const LONG_PATH_PREFIX = /^[\\/]{2}\?[\\/](UNC[\\/])?/;
/** A last slash that is not that of a root, `/` or `C:/`. */
const TRAILING_SLASH = /(?<=[^:/])\/$/;

/** The form in which paths and names are compared: one separator, one case, one Unicode form. */
export function pathKey(path: string): string {
  const lower = path.toLowerCase();
  if (!NEEDS_FOLDING.test(lower)) return lower;
  return lower.normalize().replaceAll("\\", "/").replace(NO_BREAK_SPACES, " ");
}

/** `path` as seen from the folder `base`: normalised, with `/`, and with none at the end unless it is a root. */
export function resolvePath(base: string, path: string): string {
  const plain = path.replace(LONG_PATH_PREFIX, (_, unc) => unc ? "//" : "");
  const joined = isAbsolute(plain) ? plain : `${base.replace(/[\\/]$/, "")}/${plain}`;
  return normalize(joined).replace(TRAILING_SLASH, "");
}

/** The rest of `path` below `folder`, empty for the folder itself, or undefined if it is outside. Both are resolved. */
export function pathBelow(folder: string, path: string): string | undefined {
  const outer = folder.split("/").filter(Boolean);
  const inner = path.split("/").filter(Boolean);
  const isInside = outer.length <= inner.length &&
    outer.every((name, index) => pathKey(name) === pathKey(inner[index]));
  return isInside ? inner.slice(outer.length).join("/") : undefined;
}

/** Whether one of two resolved folders is, or lies in, the other. */
export function overlap(a: string, b: string): boolean {
  return pathBelow(a, b) !== undefined || pathBelow(b, a) !== undefined;
}

/** Makes a test of whether a relative path is one of `folders` or lies below one. */
export function within(folders: readonly string[]): (path: string) => boolean {
  const prefixes = folders.map((folder) => folder === "" ? "" : `${pathKey(folder)}/`);
  return (path) => prefixes.some((prefix) => folderKey(path).startsWith(prefix));
}

// Many tests in a row ask about the same path.
let lastPath = "";
let lastKey = "/";

function folderKey(path: string): string {
  if (path !== lastPath) {
    lastPath = path;
    lastKey = `${pathKey(path)}/`;
  }
  return lastKey;
}

/** A relative folder as people write it (`./AI\Regelwerk/`) in its plain form; the root is empty. */
export function cleanFolder(folder: string): string {
  return folder.split(/[\\/]/).filter((name) => name !== "" && name !== ".").join("/");
}
