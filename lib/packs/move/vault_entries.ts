import { pathKey } from "../../system/paths.ts";
import { someNames } from "../../text/some_names.ts";
import type { Listing } from "../../vault/walk.ts";
import { refusal } from "./move_plan.ts";

/** Looks up what people type in a vault's listing, in any letter case and Unicode form. */
export class VaultEntries {
  private readonly folders: Set<string>;
  private readonly symlinks: Set<string>;
  private readonly byKey: Map<string, string[]>;

  constructor(listing: Listing) {
    this.folders = new Set(["", ...listing.folders]);
    this.symlinks = new Set(listing.symlinks);
    this.byKey = Map.groupBy(new Set([...this.folders, ...listing.files, ...listing.symlinks]), pathKey);
  }

  /** All that Windows and macOS would find at a path. */
  allAt(path: string): string[] {
    return this.byKey.get(pathKey(path)) ?? [];
  }

  /** A path as the vault spells it, if there is such a one. Throws if it fits several, and none exactly. */
  find(path: string): string | undefined {
    const found = this.allAt(path);
    if (found.includes(path)) return path;
    if (found.length > 1) throw refusal((say) => say.ambiguous(path, someNames(found)));
    return found[0];
  }

  /** As {@link find}, but a note may be named without `.md`. */
  findFileOrFolder(path: string): string | undefined {
    return this.find(path) ?? this.find(`${path}.md`);
  }

  isFolder(path: string): boolean {
    return this.folders.has(path);
  }

  isSymlink(path: string): boolean {
    return this.symlinks.has(path);
  }
}
