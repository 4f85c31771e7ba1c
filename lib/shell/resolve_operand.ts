import { resolvePath } from "../system/paths.ts";
import type { Vault } from "../vault/open_vault.ts";
import { vaultPath } from "../vault/vault_path.ts";
import { startsUnknown } from "./words.ts";

/** A shell's operand as an absolute path. On Windows, Git Bash and WSL spell `D:\x` as `/d/x` and `/mnt/d/x`. */
export function resolveOperand(start: string, operand: string): string {
  const drive = /^[a-z]:/i.exec(start)?.[0];
  const path = operand.replace(/^[a-z]:$/i, "$&/");
  if (!drive) return resolvePath(start, path);
  const spelled = path.replace(/^\/(?:mnt\/|cygdrive\/)?([a-z])(?:\/|$)/i, "$1:/");
  return resolvePath(start, /^\\(?!\\)/.test(spelled) ? drive + spelled : spelled);
}

/** A shell's operand as a vault path or pattern, or undefined if it is outside or unknown. */
export function operandInVault(vault: Vault, start: string, operand: string): string | undefined {
  return operand === "" || startsUnknown(operand) ? undefined : vaultPath(vault, resolveOperand(start, operand));
}
