import { look, namesIn, statIfPresent } from "../system/look.ts";
import { pathKey } from "../system/paths.ts";

/** A vault path as it is spelled on disk, if it exists in any letter case or Unicode form. Throws if it cannot look. */
export function findPath(root: string, path: string): string | undefined {
  // Elsewhere the file system may ignore case, and only a listing gives the true spelling.
  if (Deno.build.os === "linux" && look(() => Deno.statSync(`${root}/${path}`)).kind === "found") return path;

  let found = "";
  for (const wanted of path.split("/").filter(Boolean)) {
    const names = namesIn(`${root}/${found}`);
    const key = pathKey(wanted);
    const name = names.includes(wanted) ? wanted : names.find((other) => pathKey(other) === key);
    if (name === undefined) return undefined;
    found = found ? `${found}/${name}` : name;
  }
  return found;
}

/** Whether a vault path is a folder, in any letter case or Unicode form. Throws if it cannot look. */
export function isFolder(root: string, path: string): boolean {
  const found = findPath(root, path);
  return found !== undefined && statIfPresent(`${root}/${found}`)?.isDirectory === true;
}
