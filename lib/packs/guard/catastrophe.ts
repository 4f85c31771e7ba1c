import type { FileEffect } from "../../shell/command.ts";
import { reaches } from "../../shell/files_at.ts";
import {
  hasAnyDepth,
  hasUnknown,
  isFiltered,
  isStar,
  lastName,
  takesEverythingBelow,
  withoutFinalStar,
} from "../../shell/words.ts";
import { resolvePath } from "../../system/paths.ts";
import type { Concern } from "./concern.ts";
import type { GuardContext } from "./guard_context.ts";
import type { Place } from "./locate.ts";

/** `/`, `C:`, and `/c` or `/mnt/c` as Git Bash and WSL spell a drive. */
const DRIVE = /^(?:\/|[a-z]:\/?|\/(?:mnt\/)?[a-z])$/i;
/** Anybody's home folder, or the folder of them all. */
const HOME_FOLDERS = /^(?:[a-z]:)?\/(?:home|users)(?:\/[^/]+)?$/i;

/** The concern about a loss, if it is that of a drive, the vault or the home folder. It needs no look at the disk. */
export function catastrophe(effect: FileEffect, place: Place, { vault, home }: GuardContext): Concern | undefined {
  if (effect.action === "wipe") return { kind: "destroysDrive", drive: lastName(effect.path) };
  if (effect.action === "move" || place.zone === "unknown") return undefined;

  const folder = wholeFolder(place.absolute, Boolean(effect.recursive));
  if (folder === undefined) return undefined;
  if (DRIVE.test(folder)) return { kind: "destroysDrive", drive: folder };
  if (reaches(folder, vault.root) || reaches(folder, vault.realRoot)) return { kind: "destroysVault" };
  if (reaches(folder, home) || HOME_FOLDERS.test(folder)) return { kind: "destroysHome" };
  return undefined;
}

/** The folder that a path or pattern takes whole, if it does: `x`, `x/*`, or every file below `x`. */
function wholeFolder(absolute: string, recursive: boolean): string | undefined {
  if (isFiltered(absolute)) return undefined;
  if (isStar(lastName(absolute))) {
    const takesAll = recursive || takesEverythingBelow(absolute);
    return takesAll ? resolvePath("/", withoutFinalStar(absolute)) : undefined;
  }
  return recursive && !hasAnyDepth(absolute) && !hasUnknown(absolute) ? absolute : undefined;
}
