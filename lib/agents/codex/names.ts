// Codex's names for its tools and files.
import { folderFrom, homeFolder } from "../../system/mod.ts";

export const SHELL_TOOL = "Bash";
export const PATCH_TOOL = "apply_patch";

/** Relative to the vault's root or to the home folder. The config file records which hooks are trusted. */
export const HOOKS_FILE = ".codex/hooks.json";
export const CONFIG_FILE = ".codex/config.toml";

/** Codex's folder for this user. */
export function codexFolder(): string {
  return folderFrom("CODEX_HOME") ?? `${homeFolder()}/.codex`;
}
