import { exists, type Unreadable } from "../system/look.ts";
import { joinPath, splitPath } from "./vault_path.ts";

/** What lies in a vault or one of its folders, as vault paths. */
export interface Listing {
  /** In sorted order. */
  files: string[];
  folders: string[];
  /** A walk follows none. */
  symlinks: string[];
  unreadable: Unreadable[];
}

/** iCloud puts such a file in the place of one that it has taken off this machine. */
const ICLOUD_PLACEHOLDER = /^\.([^.].*)\.icloud$/;

/** Lists a folder of the vault at every depth, without what Obsidian hides. Throws only if the root cannot be read. */
export function walk(root: string, start = ""): Listing {
  const listing: Listing = { files: [], folders: [], symlinks: [], unreadable: [] };
  const inCloud: string[] = [];
  const pending = [start];
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    try {
      for (const entry of Deno.readDirSync(`${root}/${folder}`)) {
        if (entry.name.startsWith(".")) {
          const name = nameBehindPlaceholder(entry.name);
          if (name) inCloud.push(joinPath(folder, name));
          continue;
        }
        const path = joinPath(folder, entry.name);
        if (entry.isSymlink) listing.symlinks.push(path);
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
  if (inCloud.length > 0) listing.files = [...new Set(listing.files.concat(inCloud))];
  listing.files.sort();
  return listing;
}

/** If a name is that of a placeholder of iCloud: the name of its file. */
export function nameBehindPlaceholder(name: string): string | undefined {
  return ICLOUD_PLACEHOLDER.exec(name)?.[1];
}

/** Whether iCloud has put a placeholder where a file was. Throws if that cannot be told. */
export function isInCloud(root: string, path: string): boolean {
  const { folder, name } = splitPath(path);
  return exists(`${root}/${folder}/.${name}.icloud`);
}
