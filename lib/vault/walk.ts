import type { Unreadable } from "../system/look.ts";

/** What lies in a vault or one of its folders, as vault paths. */
export interface Listing {
  /** In sorted order. */
  files: string[];
  folders: string[];
  /** Symbolic links, which are never walked. */
  links: string[];
  unreadable: Unreadable[];
}

/** Lists a folder of the vault at every depth, as Obsidian sees it. Throws only if the root cannot be read. */
export function walk(root: string, start = ""): Listing {
  const listing: Listing = { files: [], folders: [], links: [], unreadable: [] };
  const pending = [start];
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    try {
      for (const entry of Deno.readDirSync(`${root}/${folder}`)) {
        if (entry.name.startsWith(".")) continue;
        const path = folder ? `${folder}/${entry.name}` : entry.name;
        if (entry.isSymlink) listing.links.push(path);
        else if (entry.isFile) listing.files.push(path);
        else if (entry.isDirectory && entry.name.toLowerCase() !== "node_modules") {
          listing.folders.push(path);
          pending.push(path);
        }
      }
    } catch (error) {
      if (folder === "") throw error;
      listing.unreadable.push({ path: folder, error });
    }
  }
  listing.files.sort();
  return listing;
}
