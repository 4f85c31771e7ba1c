import { resolvePath } from "../system/paths.ts";
import type { Vault } from "../vault/open_vault.ts";
import { vaultPath } from "../vault/vault_path.ts";
import { startsUnknown } from "./words.ts";

const DRIVE_AT_START = /^[a-z]:/i;
const DRIVE_ALONE = /^[a-z]:$/i;
/** Git Bash, WSL and Cygwin spell `D:\x` as `/d/x`, `/mnt/d/x` and `/cygdrive/d/x`. */
const DRIVE_AS_FOLDER = /^\/(?:mnt\/|cygdrive\/)?([a-z])(?:\/|$)/i;
/** One backslash is the root of the current drive. Two start a network path. */
const ROOT_OF_CURRENT_DRIVE = /^\\(?!\\)/;

/** A shell's operand as an absolute path. `start` is the working folder, which also tells whether this is Windows. */
export function resolveOperand(start: string, operand: string): string {
  const path = DRIVE_ALONE.test(operand) ? `${operand}/` : operand;
  const currentDrive = DRIVE_AT_START.exec(start)?.[0];
  if (!currentDrive) return resolvePath(start, path);

  if (ROOT_OF_CURRENT_DRIVE.test(path)) return resolvePath(start, currentDrive + path);
  return resolvePath(start, path.replace(DRIVE_AS_FOLDER, "$1:/"));
}

/** A shell's operand as a vault path or pattern, or undefined if it is outside or unknown. */
export function operandInVault(vault: Vault, start: string, operand: string): string | undefined {
  if (operand === "" || startsUnknown(operand)) return undefined;
  return vaultPath(vault, resolveOperand(start, operand));
}
