import { CATALOGUES } from "../messages/catalogues.ts";
import { en, type Messages } from "../messages/en.ts";
import type { MessageLanguage } from "../messages/languages.ts";
import { resolvePath } from "../system/paths.ts";
import { print } from "../system/stdio.ts";
import { oneLine } from "../text/one_line.ts";
import { findRoot, isVault } from "../vault/find_root.ts";
import { openVault, type Vault } from "../vault/open_vault.ts";
import { findMainRoot } from "../vault/worktree.ts";

/** The options that most commands share. */
export interface CommonOptions {
  vault?: string;
  json?: boolean;
  /** Only `install` has it. */
  language?: MessageLanguage;
}

/** 0: fine. 1: findings. 2: could not run, with the cause on stderr. */
export type ExitCode = 0 | 1 | 2;

const MAX_LINE_LENGTH = 2000;

/** The vault that a command was pointed to, or the one around the working folder. */
export function vaultFolder(options: CommonOptions): string {
  return options.vault ?? findRoot(Deno.cwd());
}

/** The vault that holds the hooks. For a worktree that is its main checkout. */
export function installFolder(options: CommonOptions): string {
  const folder = vaultFolder(options);
  const main = findMainRoot(resolvePath(Deno.cwd(), folder));
  return main !== undefined && isVault(main) ? main : folder;
}

/** Opens a command's vault. Throws on a bad config: a result by other settings than the user's would mislead. */
export async function commandVault(options: CommonOptions): Promise<Vault> {
  const vault = await openVault(vaultFolder(options));
  if (vault.configProblems.length > 0) throw new Error(vault.configProblems.join("\n"));
  return vault;
}

/** The catalogue that a command speaks from, also when there is no vault to take the language from. */
export async function commandMessages(options: CommonOptions): Promise<Messages> {
  if (options.language) return CATALOGUES[options.language];
  const vault = await openVault(vaultFolder(options)).catch(() => undefined);
  return vault?.messages ?? en;
}

/** Prints a result as JSON or as text. */
export function show(options: CommonOptions, data: unknown, text: () => string): void {
  print(options.json ? JSON.stringify(data) : text());
}

/** Lines that hold names or text from the vault, each as one harmless line. */
export function asLines(lines: string[]): string {
  return lines.map((line) => oneLine(line, MAX_LINE_LENGTH)).join("\n");
}

/** Prints {@link asLines}, if there are any. */
export function printLines(lines: string[], to?: typeof Deno.stderr): void {
  if (lines.length > 0) print(asLines(lines), to);
}
