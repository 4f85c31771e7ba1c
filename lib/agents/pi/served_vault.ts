// What the extension knows of its vault without the help of a hook. It runs under Node.
import { readFileSync } from "node:fs";
import { CATALOGUES } from "../../messages/catalogues.ts";
import { en, type Messages } from "../../messages/en.ts";
import { LANGUAGES } from "../../messages/languages.ts";
import { isInOtherProject } from "../../protocol/other_project.ts";
import { resolvePath } from "../../system/paths.ts";
import type { VaultRoots } from "../../vault/vault_path.ts";

/** The extension puts Pi's working folder for this. */
export const PI_FOLDER_PLACEHOLDER = "${PI_WORKING_FOLDER}";

/** The vault, as the extension's file names it. In a shared file, each path starts with the placeholder. */
export interface ServedVault extends VaultRoots {
  configFile: string;
}

/** One line is all that is needed, so the extension carries no parser of YAML. */
const LANGUAGE_LINE = /^\uFEFF?language:[ \t]*["']?(\w+)/m;

/** A word of the extension's file, for a Pi that works in `cwd`. */
export function fillIn(word: string, cwd: string): string {
  return word.replaceAll(PI_FOLDER_PLACEHOLDER, () => cwd);
}

/** Whether Pi works in the vault. The user's extensions are loaded in every project. */
export function worksInVault(vault: ServedVault, cwd: string): boolean {
  const root = resolvePath(cwd, fillIn(vault.root, cwd));
  const realRoot = resolvePath(cwd, fillIn(vault.realRoot, cwd));
  return !isInOtherProject({ root, realRoot }, { startedIn: cwd }, cwd);
}

/** The catalogue of the vault's language. It is English if the config cannot be read, which the hooks report. */
export function messagesOf(vault: ServedVault, cwd: string): Messages {
  try {
    const written = LANGUAGE_LINE.exec(readFileSync(fillIn(vault.configFile, cwd), "utf8"))?.[1];
    return CATALOGUES[LANGUAGES.find((language) => language === written) ?? "en"];
  } catch {
    return en;
  }
}
