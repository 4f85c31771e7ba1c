import { reaches } from "../../shell/files_at.ts";
import { resolveOperand } from "../../shell/resolve_operand.ts";
import {
  hasAnyDepth,
  hasUnknown,
  isFiltered,
  isStar,
  lastName,
  startsUnknown,
  takesEverythingBelow,
  withoutFilter,
  withoutFinalStar,
  withUnknownAs,
} from "../../shell/words.ts";
import { isAbsolute, pathBelow } from "../../system/paths.ts";
import { vaultPath } from "../../vault/vault_path.ts";
import type { Surroundings } from "./surroundings.ts";

/** Where an operand lies. `path` is a vault path in the vault, and absolute elsewhere. It may be a pattern. */
export interface Place {
  zone: "vault" | "scratch" | "outside" | "unknown";
  path: string;
  absolute: string;
}

const TEMP_ON_WINDOWS = /^[a-z]:\/(?:windows\/temp|temp|tmp|users\/[^/]+\/appdata\/local\/temp)\//i;

/** Finds the place of a shell's operand. */
export function locate(operand: string, around: Surroundings): Place {
  if (startsUnknown(operand)) return { zone: "unknown", path: operand, absolute: operand };
  const absolute = resolveOperand(around.cwd, operand);
  const path = vaultPath(around.vault, absolute);
  if (path !== undefined) return { zone: "vault", path, absolute };
  return { zone: isScratch(operand, absolute, around) ? "scratch" : "outside", path: absolute, absolute };
}

function isScratch(operand: string, absolute: string, { vault, cwd, home, temps }: Surroundings): boolean {
  // What lies beside a vault is no scratch just because the vault is in a temp folder.
  if (!isAbsolute(operand) && vaultPath(vault, cwd) !== undefined) return false;
  // A wildcard may lead into the vault. One made-up name, such as a GUID, does not.
  const names = withUnknownAs(absolute, "\0").split("/");
  if ([vault.root, vault.realRoot].some((root) => reaches(names.slice(0, root.split("/").length).join("/"), root))) {
    return false;
  }
  const inHome = pathBelow(home, absolute) !== undefined;
  const inTemp = withoutFilter(absolute.replace(TEMP_ON_WINDOWS, ""));
  return (TEMP_ON_WINDOWS.test(absolute) && inTemp !== "" && !isStar(inTemp)) ||
    temps.some((temp) => pathBelow(temp, absolute) && (!inHome || pathBelow(home, temp) !== undefined));
}

/** The folder that a path or pattern takes whole, if it does: `x`, `x/*`, or every file below `x`. */
export function wholeFolder(absolute: string, recursive: boolean): string | undefined {
  const name = lastName(absolute);
  if (isFiltered(absolute)) return undefined;
  if (!isStar(name)) return recursive && !hasAnyDepth(absolute) && !hasUnknown(absolute) ? absolute : undefined;
  const deep = takesEverythingBelow(absolute);
  return recursive || deep ? withoutFinalStar(absolute).replace(/(?<=[^:])\/$/, "") : undefined;
}
