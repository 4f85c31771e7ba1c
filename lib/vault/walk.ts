// Lists the files of a vault that Obsidian shows. `walk` stays inside the vault; `listVault` adds the linked folders.

import { LocalizedError } from "../messages/mod.ts";
import { exists, isFolderAt, overlap, type Unreadable } from "../system/mod.ts";
import { mayRead, realLocation } from "./follow_links.ts";
import { isVisible, joinPath, splitPath, type VaultRoots } from "./vault_path.ts";

/** What lies in a vault or one of its folders, as vault paths. */
export interface Listing {
  /** In sorted order. */
  files: string[];
  folders: string[];
  /** `walk` does not follow these. */
  symlinks: string[];
  unreadable: Unreadable[];
}

/** When iCloud offloads `Note.md` from this machine, it leaves the placeholder `.Note.md.icloud`. */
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

/** All that Obsidian shows of a vault. */
interface VaultListing extends Listing {
  /** Where the linked folders really are, whether or not they could be read. */
  linkedFolders: string[];
}

/** Lists a vault with its linked folders. A linked folder outside the grant is listed as unreadable. */
export function listVault(vault: VaultRoots): VaultListing {
  const listing: VaultListing = { ...walk(vault.root), linkedFolders: [] };
  // The loop also visits the symbolic links that it appends to the array.
  for (const link of listing.symlinks.sort()) {
    const real = isVisible(`${link}/`) ? folderBehind(vault, link) : undefined;
    // Obsidian ignores a link whose folder holds, or lies in, the vault or another linked folder.
    if (real === undefined || [vault.realRoot, ...listing.linkedFolders].some((other) => overlap(real, other))) {
      continue;
    }

    listing.linkedFolders.push(real);
    listing.folders.push(link);
    const inner = mayRead(real) ? walk(vault.root, link) : notGranted(link);
    listing.files = listing.files.concat(inner.files);
    listing.folders = listing.folders.concat(inner.folders);
    listing.unreadable.push(...inner.unreadable);
    listing.symlinks.push(...inner.symlinks.sort());
  }
  if (listing.linkedFolders.length > 0) listing.files.sort();
  return listing;
}

/** The real location of a vault path, if it is a folder. Undefined for a broken or circular symbolic link too. */
export function folderBehind(vault: VaultRoots, path: string): string | undefined {
  return isFolderAt(vault.root, path) ? realLocation(vault, path) : undefined;
}

function notGranted(path: string): Listing {
  const error = new LocalizedError((messages) => messages.files.linkedFolderNotGranted);
  return { files: [], folders: [], symlinks: [], unreadable: [{ path, error }] };
}

/** `Note.md` for iCloud's placeholder `.Note.md.icloud`. Undefined for any other name. */
export function nameBehindPlaceholder(name: string): string | undefined {
  return ICLOUD_PLACEHOLDER.exec(name)?.[1];
}

/** Whether iCloud has replaced a file with a placeholder. Throws if that cannot be checked. */
export function isInCloud(root: string, path: string): boolean {
  const { folder, name } = splitPath(path);
  return exists(`${root}/${folder}/.${name}.icloud`);
}
