import type { FileEffect, Transfer } from "../../shell/command.ts";
import { isLiteral, spell, withoutFilter } from "../../shell/words.ts";
import { isFolderAt } from "../../system/look.ts";
import { matchGlobs } from "../../system/match_globs.ts";
import { findPath, isFolder } from "../../vault/find_path.ts";
import type { Vault } from "../../vault/open_vault.ts";
import type { Concern } from "./concern.ts";
import type { Place } from "./locate.ts";

type PathPolicy = (effect: FileEffect, place: Place, vault: Vault) => Concern[];

/** The policies on where files may change. Each is off until the config turns it on. */
export const PATH_POLICIES: PathPolicy[] = [rootFiles, editOnly];

const HAS_EXTENSION = /.\.\w+$/;

function rootFiles({ action, isTarget, transfer }: FileEffect, place: Place, vault: Vault): Concern[] {
  const allowed = vault.config.guard.root_files;
  const isInRoot = place.zone === "vault" && place.path !== "" && !place.path.includes("/");
  if (!allowed || !isInRoot || (action !== "write" && action !== "replace")) return [];

  const path = transfer?.keepsExtension ? withKeptExtension(place.path, transfer, vault) : place.path;
  // The target of a copy or move may be a folder.
  const isFile = isTarget ? HAS_EXTENSION.test(withoutFilter(path)) : isLiteral(path);
  if (!isFile || matchGlobs(allowed)(path) || findPath(vault.root, path) !== undefined) return [];
  return [{ kind: "createsInRoot", path: spell(path), allowed }];
}

function withKeptExtension(target: string, { sources, intoFolder }: Transfer, vault: Vault): string {
  if (intoFolder || sources.length > 1 || HAS_EXTENSION.test(target) || isFolder(vault.root, target)) return target;
  return target + (/\.\w+$/.exec(sources[0])?.[0] ?? "");
}

function editOnly({ action }: FileEffect, { zone, path }: Place, vault: Vault): Concern[] {
  const allowed = vault.config.guard.edit_only;
  if (allowed.length === 0 || zone === "scratch" || zone === "unknown") return [];
  if (zone === "outside" && path.startsWith("/dev/")) return [];

  if (zone === "vault") {
    if (matchGlobs(allowed)(spell(path))) return [];
    // Writing "to a folder" is the half of a copy that the path within it covers.
    if (action === "write" && isFolderAt(vault.root, path)) return [];
  }
  return [{ kind: "editsElsewhere", path: spell(path), allowed }];
}
