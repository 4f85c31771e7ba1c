import { TRANSCRIPT_FORMATS } from "../agents/transcripts.ts";
import {
  AGENTS_FOLDER,
  AUTO_LOADED_RULES,
  COMMANDS,
  OTHER_AGENTS_SKILLS,
  SKILLS,
} from "../instructions/instruction_files.ts";
import { exists } from "../system/look.ts";
import { overlap } from "../system/paths.ts";
import { realPath } from "../system/real_path.ts";
import { folderBehind, listVault } from "../vault/list_vault.ts";
import type { VaultRoots } from "../vault/vault_path.ts";
import { walk } from "../vault/walk.ts";
import { dataFolder } from "./data_folder.ts";

/** The folders that hooks read though Obsidian hides them. None comes from the config, which the agent can edit. */
const HIDDEN_FOLDERS = [".obsidian", AGENTS_FOLDER, AUTO_LOADED_RULES, COMMANDS, SKILLS, ...OTHER_AGENTS_SKILLS];

/** The linked folders of a vault that its hooks are to read, by where they really are. */
export function foldersToGrant(vault: VaultRoots): string[] {
  if (!exists(vault.root)) return [];
  const hidden = HIDDEN_FOLDERS.flatMap((folder) => [folder, ...walk(vault.root, folder).symlinks]);
  const found = [...listVault(vault).linkedFolders, ...hidden.flatMap((path) => folderBehind(vault, path) ?? [])];

  // The folder above an agent's transcripts has its credentials, and the data folder has other vaults' history.
  const secrets = [dataFolder(), ...Object.values(TRANSCRIPT_FORMATS).map((format) => format.folder())].map(realPath);
  return [...new Set(found)].filter((folder) => [vault.realRoot, ...secrets].every((other) => !overlap(folder, other)));
}
