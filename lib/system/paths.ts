// The only module that imports pathe, which reads Windows paths on every platform.
import { basename, dirname, isAbsolute, normalize } from "pathe";

export { basename, dirname, isAbsolute };

/** Where the product's own files lie in a vault. */
export const CONFIG_FILE = ".vault-tools/vault-hooks.yaml";
export const HOOKS_FOLDER = ".vault-tools/session-hooks";
export const CHECKER_LAUNCHER = `${HOOKS_FOLDER}/rulebook-checker`;

/** The form in which paths and names are compared: one separator, one case, one Unicode form. */
export function pathKey(path: string): string {
  const lower = path.toLowerCase();
  return /[^ -[\]-~]/.test(lower) ? lower.normalize().replaceAll("\\", "/").replace(/[\u00A0\u202F]/g, " ") : lower;
}

/** `path` as seen from the folder `base`: normalised, with `/`, and with none at the end unless it is a root. */
export function resolvePath(base: string, path: string): string {
  const plain = path.replace(/^[\\/]{2}\?[\\/](UNC[\\/])?/, (_, unc) => unc ? "//" : "");
  const joined = isAbsolute(plain) ? plain : `${base.replace(/[\\/]$/, "")}/${plain}`;
  return normalize(joined).replace(/(?<=[^:/])\/$/, "");
}

/** The rest of `path` below `folder`, empty for the folder itself, or undefined if it is outside. Both are resolved. */
export function pathBelow(folder: string, path: string): string | undefined {
  const [outer, inner] = [folder, path].map((text) => text.split("/").filter(Boolean));
  const inside = outer.length <= inner.length && outer.every((name, index) => pathKey(name) === pathKey(inner[index]));
  return inside ? inner.slice(outer.length).join("/") : undefined;
}

/** Makes a test of whether a vault path is one of `folders` or lies below one. */
export function within(folders: readonly string[]): (path: string) => boolean {
  const prefixes = folders.map((folder) => folder === "" ? "" : `${pathKey(folder)}/`);
  return (path) => prefixes.some((prefix) => folderKey(path).startsWith(prefix));
}

// Many tests in a row ask about the same path.
let lastPath = "";
let lastKey = "/";

function folderKey(path: string): string {
  if (path !== lastPath) [lastPath, lastKey] = [path, `${pathKey(path)}/`];
  return lastKey;
}

/** A folder as people write it (`./AI\Regelwerk/`) as a vault path; the root is empty. */
export function cleanFolder(folder: string): string {
  return folder.split(/[\\/]/).filter((name) => name !== "" && name !== ".").join("/");
}

/** Whether a file is a Markdown note. */
export function isNote(path: string): boolean {
  return /\.md$/i.test(path);
}

/** The spelling of a resolved path that this platform's users and programs expect. */
export function nativePath(path: string): string {
  return Deno.build.os === "windows" ? path.replaceAll("/", "\\") : path;
}
