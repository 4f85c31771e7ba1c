import { print } from "../system/stdio.ts";
import { findRoot } from "../vault/find_root.ts";
import { openVault, type Vault } from "../vault/open_vault.ts";

/** The options that most commands share. */
export interface CommonOptions {
  vault?: string;
  json?: boolean;
}

/** 0: fine. 1: findings. 2: could not run, with the cause on stderr. */
export type ExitCode = 0 | 1 | 2;

/** The vault that a command was pointed to, or the one around the working folder. */
export function vaultFolder({ vault }: CommonOptions): string {
  return vault ?? findRoot(Deno.cwd());
}

/** Opens a command's vault. Throws on a bad config: a result by other settings than the user's would mislead. */
export async function commandVault(options: CommonOptions): Promise<Vault> {
  const vault = await openVault(vaultFolder(options));
  if (vault.configProblems.length > 0) throw new Error(vault.configProblems.join("\n"));
  return vault;
}

/** Prints a result as JSON or as text. */
export function show({ json }: CommonOptions, data: unknown, text: () => string): void {
  print(json ? JSON.stringify(data) : text());
}
