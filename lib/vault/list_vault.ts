import { LocalizedError } from "../messages/localized_error.ts";
import { isFolderAt } from "../system/look.ts";
import { overlap } from "../system/paths.ts";
import { mayRead, realLocation } from "./follow_links.ts";
import { isVisible, type VaultRoots } from "./vault_path.ts";
import { type Listing, walk } from "./walk.ts";

/** All that Obsidian shows of a vault. */
interface VaultListing extends Listing {
  /** Where the linked folders really are, whether or not they could be read. */
  linkedFolders: string[];
}

/** Lists a vault with its linked folders. One that the sandbox does not grant is named as unreadable. */
export function listVault(vault: VaultRoots): VaultListing {
  const listing: VaultListing = { ...walk(vault.root), linkedFolders: [] };
  // An array's loop also visits the links that are found in a linked folder meanwhile.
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

/** Where a vault path really is, if it is a folder. A link that is broken, or runs in a circle, leads to none. */
export function folderBehind(vault: VaultRoots, path: string): string | undefined {
  return isFolderAt(vault.root, path) ? realLocation(vault, path) : undefined;
}

function notGranted(path: string): Listing {
  const error = new LocalizedError((messages) => messages.files.linkedFolderNotGranted);
  return { files: [], folders: [], symlinks: [], unreadable: [{ path, error }] };
}
