import { ifPresent, readText, reasonOf, statOf, type Unreadable } from "../system/files.ts";
import { pathBelow, pathKey, resolvePath } from "../system/paths.ts";

/** What lies in a vault or one of its folders, as vault paths in sorted order. */
export interface Listing {
  files: string[];
  folders: string[];
  /** Symbolic links, which are never walked. */
  links: string[];
  unreadable: Unreadable[];
}

/** Lists a folder of the vault at every depth, without dot names, `node_modules` and what symbolic links lead to. */
export function walk(root: string, folder = ""): Listing {
  const listing: Listing = { files: [], folders: [], links: [], unreadable: [] };
  const pending = [folder];
  for (let current = pending.pop(); current !== undefined; current = pending.pop()) {
    try {
      for (const { name, isDirectory, isFile, isSymlink } of Deno.readDirSync(`${root}/${current}`)) {
        if (name.startsWith(".")) continue;
        const path = current ? `${current}/${name}` : name;
        if (isSymlink) listing.links.push(path);
        else if (isFile) listing.files.push(path);
        else if (isDirectory && name.toLowerCase() !== "node_modules") {
          listing.folders.push(path);
          pending.push(path);
        }
      }
    } catch (error) {
      if (current === "") throw error;
      listing.unreadable.push({ path: current, reason: reasonOf(error) });
    }
  }
  listing.files.sort();
  return listing;
}

/** A vault path as it is spelled on disk, if it exists in any letter case or Unicode form. */
export function findPath(root: string, path: string): string | undefined {
  if (statOf(`${root}/${path}`) && Deno.build.os === "linux") return path;
  let found = "";
  for (const name of path.split("/").filter(Boolean)) {
    const entries = ifPresent(() => [...Deno.readDirSync(`${root}/${found}`)]) ?? [];
    const key = pathKey(name);
    const entry = entries.find((entry) => entry.name === name) ?? entries.find((entry) => pathKey(entry.name) === key);
    if (!entry) return undefined;
    found = found ? `${found}/${entry.name}` : entry.name;
  }
  return found;
}

/** Whether a vault path stays in the vault once symbolic links are resolved. The sandbox does not check that. */
export function staysInside(root: string, path: string): boolean {
  const real = (file: string) => resolvePath(root, Deno.realPathSync(file));
  try {
    return pathBelow(real(root), real(`${root}/${path}`)) !== undefined;
  } catch {
    return false; // A broken link, or a loop.
  }
}

/** A note's text. A note that vanished gives undefined; one that cannot be read is also added to `unreadable`. */
export function readNote(root: string, path: string, unreadable: Unreadable[]): string | undefined {
  try {
    return ifPresent(() => readText(`${root}/${path}`));
  } catch (error) {
    unreadable.push({ path, reason: reasonOf(error).replace(/ \(os error.*/s, "") });
    return undefined;
  }
}

/** Whether Obsidian sees a vault path: {@link walk} would list it. */
export function isVisible(path: string): boolean {
  return !/(?:^|\/)(?:\.|node_modules\/)/i.test(path);
}
