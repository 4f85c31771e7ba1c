import { memoize } from "../links/memoize.ts";
import { look, namesIn } from "../system/look.ts";
import { pathKey } from "../system/paths.ts";
import { joinPath } from "../vault/vault_path.ts";

/** Gives a vault path as it is spelled on disk, if it exists in any spelling. Throws if it cannot look. */
export type PathFinder = (path: string) => string | undefined;

/** Makes a `findPath` for many paths of which most are not there: it lists each folder only once. */
export function pathFinder(root: string): PathFinder {
  const namesByKey = memoize((folder) => Map.groupBy(namesIn(`${root}/${folder}`), pathKey));

  return (path) => {
    let found = "";
    for (const wanted of path.split("/")) {
      const names = namesByKey(found).get(pathKey(wanted));
      if (!names) return undefined;
      found = joinPath(found, names.includes(wanted) ? wanted : names[0]);
    }
    return found;
  };
}

/** Whether this machine's file system takes a spelling of a path that exists. Linux takes only the exact one. */
export function opensAsSpelled(root: string, path: string): boolean {
  return look(() => Deno.statSync(`${root}/${path}`)).kind !== "absent";
}

/** Whether a path is a folder. What is there but may not be looked at, as the settings are, counts as a file. */
export function isFolderAt(root: string, path: string): boolean {
  const info = look(() => Deno.statSync(`${root}/${path}`));
  return info.kind === "found" && info.value.isDirectory;
}
