// Codex's names for its tools and files.
import { folderFrom, homeFolder } from "../../system/mod.ts";

export const SHELL_TOOL = "Bash";
export const PATCH_TOOL = "apply_patch";

/** Both lie in `.codex/`, in the vault and in the home folder. The config says which hooks are trusted. */
export const HOOKS_FILE = ".codex/hooks.json";
export const CONFIG_FILE = ".codex/config.toml";

/** Codex's folder for this user. */
export function codexFolder(): string {
  return folderFrom("CODEX_HOME") ?? `${homeFolder()}/.codex`;
}
