import { isStar, overlaps, resolveOperand, startsUnknown, withoutFilter, withUnknownAs } from "../../shell/mod.ts";
import { isAbsolute, pathBelow } from "../../system/mod.ts";
import { vaultPath, type VaultRoots } from "../../vault/mod.ts";
import type { GuardContext } from "./concern.ts";

/** Where an operand lies. Both paths may be patterns. */
export interface Place {
  /** "scratch" is what lies below a temp folder, and may go without a question. */
  zone: "vault" | "scratch" | "outside" | "unknown";
  /** A vault path in the vault, and absolute elsewhere. */
  path: string;
  absolute: string;
}

const TEMP_ON_WINDOWS = /^[a-z]:\/(?:windows\/temp|temp|tmp|users\/[^/]+\/appdata\/local\/temp)\//i;
/** No folder is called so. */
const IMPOSSIBLE_NAME = "\0";

/** Finds the place of a shell's operand. */
export function locate(operand: string, context: GuardContext): Place {
  if (startsUnknown(operand)) return { zone: "unknown", path: operand, absolute: operand };

  const absolute = resolveOperand(context.cwd, operand);
  const path = vaultPath(context.vault, absolute);
  if (path !== undefined) return { zone: "vault", path, absolute };
  return { zone: isScratch(operand, absolute, context) ? "scratch" : "outside", path: absolute, absolute };
}

function isScratch(operand: string, absolute: string, context: GuardContext): boolean {
  const { vault, cwd, home, temps } = context;
  // What lies beside a vault is no scratch just because the vault is in a temp folder.
  if (!isAbsolute(operand) && vaultPath(vault, cwd) !== undefined) return false;
  if (mayTouchVault(absolute, vault)) return false;
  return isInWindowsTemp(absolute) || temps.some((temp) => isInTemp(absolute, temp, home));
}

/** A wildcard may lead into the vault. One made-up name, such as a GUID, does not. */
function mayTouchVault(absolute: string, vault: VaultRoots): boolean {
  const pattern = withUnknownAs(absolute, IMPOSSIBLE_NAME);
  return overlaps(pattern, vault.root) || overlaps(pattern, vault.realRoot);
}

/** Emptying a whole temp folder does not count, since other programs have their files there. */
function isInWindowsTemp(absolute: string): boolean {
  if (!TEMP_ON_WINDOWS.test(absolute)) return false;
  const below = withoutFilter(absolute.replace(TEMP_ON_WINDOWS, ""));
  return below !== "" && !isStar(below);
}

function isInTemp(absolute: string, temp: string, home: string): boolean {
  const below = pathBelow(temp, absolute);
  if (below === undefined || below === "") return false;

  // A temp folder in the home folder holds scratch. A home folder in a temp folder does not.
  const isInHome = pathBelow(home, absolute) !== undefined;
  return !isInHome || pathBelow(home, temp) !== undefined;
}
