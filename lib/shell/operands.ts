// Finds what an operand names: its absolute path, its vault path, and the files on disk that it matches.
import { pathBelow, pathKey, resolvePath, tryTo, type Unreadable } from "../system/mod.ts";
import { findPath, isOutOfReach, type Vault, vaultPath, type VaultRoots, walk } from "../vault/mod.ts";
import { fits, hasAnyDepth, isLiteral, startsUnknown } from "./words.ts";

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

/** Whether a path or pattern can match `target` or a folder above it, so that deleting it would take `target`. */
export function reaches(pattern: string, target: string): boolean {
  if (isLiteral(pattern)) return pathBelow(pattern, target) !== undefined;
  const names = pathKey(target).split("/");
  const key = pathKey(pattern);
  return names.some((_, index) => fits(key, names.slice(0, index + 1).join("/")));
}

/** Whether a path or pattern can be `folder`, a folder above it, or something in it. */
export function overlaps(pattern: string, folder: string): boolean {
  const depth = folder.split("/").length;
  return reaches(pattern.split("/").slice(0, depth).join("/"), folder);
}

/** A path up to the first name that holds a wildcard or an unknown value. */
export function literalStart(pattern: string): string {
  const names = pattern.split("/");
  const firstNonLiteral = names.findIndex((name) => !isLiteral(name));
  return firstNonLiteral < 0 ? pattern : names.slice(0, firstNonLiteral).join("/");
}

/** The files that a vault path or pattern covers. */
export interface Contents {
  files: string[];
  /** The places that could not be read, and may hold more files. */
  unreadable: Unreadable[];
}

/** Lists the files at a vault path or pattern, with those inside folders. Throws if a parent folder cannot be read. */
export function contentsAt(vault: VaultRoots, pattern: string): Contents {
  const start = findPath(vault.root, literalStart(pattern));
  if (start === undefined) return { files: [], unreadable: [] };

  const info = tryTo(() => isOutOfReach(vault, start) ? undefined : Deno.statSync(`${vault.root}/${start}`));
  if (info.kind === "unreadable") return { files: [], unreadable: [{ path: start, error: info.error }] };
  if (info.kind === "absent" || info.value === undefined) return { files: [], unreadable: [] };
  if (info.value.isFile) return { files: [start], unreadable: [] };

  const { files, unreadable } = walk(vault.root, start);
  if (isLiteral(pattern)) return { files, unreadable };
  return {
    files: files.filter((file) => reaches(pattern, file)),
    unreadable: unreadable.filter(({ path }) => hasAnyDepth(pattern) || overlaps(pattern, path)),
  };
}
