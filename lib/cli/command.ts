import { stateFolderOf } from "../install/mod.ts";
import { CATALOGUES, en, type MessageLanguage, type Messages } from "../messages/mod.ts";
import { checkoutState } from "../state/mod.ts";
import { print, resolvePath } from "../system/mod.ts";
import { oneLine } from "../text/mod.ts";
import { findMainRoot, findRoot, isVault, mainCheckout, openVault, type Vault } from "../vault/mod.ts";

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

/** The options of a command that uses the state folder. */
export interface StateOptions extends CommonOptions {
  state?: string;
}

/** As {@link stateOf}, with the folder of the history and the workflow, which each worktree has for itself. */
export async function checkoutStateOf(options: StateOptions): Promise<{ vault: Vault; state: string }> {
  const { vault, state } = await stateOf(options);
  return { vault, state: checkoutState(state, vault) };
}

/** A command's vault, and its state folder: the one that was named, or else the one that the hooks use. */
export async function stateOf(options: StateOptions): Promise<{ vault: Vault; state: string }> {
  const vault = await openVault(vaultFolder(options));
  return {
    vault,
    state: options.state ? resolvePath(Deno.cwd(), options.state) : stateFolderOf(mainCheckout(vault).root),
  };
}
