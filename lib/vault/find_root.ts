import { statOf } from "../system/files.ts";
import { dirname, resolvePath } from "../system/paths.ts";

/** Whether a folder is marked as a vault. */
export function isVault(folder: string): boolean {
  return [".vault-tools", ".obsidian"].some((marker) => statOf(`${folder}/${marker}`)?.isDirectory);
}

/** The nearest vault at or above `cwd`, else `cwd` itself. */
export function findRoot(cwd: string): string {
  const start = resolvePath(".", cwd);
  for (let folder = start;; folder = dirname(folder)) {
    if (isVault(folder)) return folder;
    if (dirname(folder) === folder) return start;
  }
}

/** The folder of the running script. */
export function scriptFolder(): string {
  const { host, pathname } = new URL(Deno.mainModule);
  return dirname(decodeURIComponent(host ? `//${host}${pathname}` : pathname.replace(/^\/(?=[a-z]:)/i, "")));
}
