import { LocalizedError } from "../../messages/localized_error.ts";
import { asFields } from "../../system/json_fields.ts";
import { look, valueIfPresent, whyUnreadable } from "../../system/look.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { RECORD_FILE } from "../../vault/own_paths.ts";
import { readNamedFile } from "../../vault/read_note.ts";
import { isNote, vaultPath } from "../../vault/vault_path.ts";

/** As the launcher splits the checker's command line: a backslash is text. */
const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
const QUOTED_PART = /"([^"]*)"|'([^']*)'/g;
const OPTION_NAME = /^-[\w-]+=/;
const SCRIPT_NAME = /\.(?:py|[cm]?[jt]s|sh|bash|rb|pl|ps1|cmd|bat|exe)$/i;

/** The files that the user's own checker runs, absolute or from the vault's root. Throws if that cannot be told. */
export function checkerScripts(vault: Vault): string[] {
  const written = checkerCommand(vault).match(WORD) ?? [];
  const words = written.map((word) => word.replace(QUOTED_PART, "$1$2").replace(OPTION_NAME, ""));
  return words.flatMap((word, index) => {
    if (words[index - 1] === "-m") return pythonModuleFiles(word);
    const isProgramByPath = index === 0 && /[\\/]/.test(word);
    return isProgramByPath || SCRIPT_NAME.test(word) || isToolInVault(vault, word) ? [word] : [];
  });
}

/** Only this one field of the install's record is read, which spares loading its schema for each edit. */
function checkerCommand(vault: Vault): string {
  try {
    const { checker } = asFields(JSON.parse(valueIfPresent(readNamedFile(vault, RECORD_FILE)) ?? "{}"));
    return typeof checker === "string" ? checker : "";
  } catch (error) {
    throw new LocalizedError((messages) => messages.install.badRecord(RECORD_FILE, whyUnreadable(error, messages)));
  }
}

function pythonModuleFiles(module: string): string[] {
  const path = module.replaceAll(".", "/");
  return [`${path}.py`, `${path}/__main__.py`];
}

/** A note or a folder among the words is what the checker checks. */
function isToolInVault(vault: Vault, word: string): boolean {
  const path = vaultPath(vault, word);
  if (path === undefined || isNote(path)) return false;
  const info = look(() => Deno.statSync(`${vault.root}/${path}`));
  return info.kind === "found" && info.value.isFile;
}
