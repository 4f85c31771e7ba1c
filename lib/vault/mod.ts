// TODO
export { arrivalOf, findPath, isFolder, placeAtTarget, realVaultPath } from "./find_path.ts";
export {
  checkoutRootAt,
  findMainRoot,
  findRoot,
  isVault,
  mainCheckout,
  placeInMainCheckout,
  rootAboveScript,
} from "./find_root.ts";
export { isOutOfReach, mayRead, pathToOpen } from "./follow_links.ts";
export { APP_SETTINGS, readSettings, withoutExcluded } from "./obsidian_settings.ts";
export { configNotices, hasUnfinishedMove, mainVaultOf, openGoneVault, openVault, type Vault } from "./open_vault.ts";
export {
  BACKUPS_NAME,
  CHECKER_LAUNCHER,
  COMPILED_FOLDER,
  HOOKS_FOLDER,
  LICENCES,
  MOVE_PLAN_FILE,
  RECORD_FILE,
  TOOLS_FOLDER,
  VAULT_BACKUPS,
  WORKTREES_FOLDER,
} from "./own_paths.ts";
export { readListedNote, readNamedFile } from "./read_note.ts";
export {
  flawInLinks,
  flawOnWindows,
  foldersAbove,
  holdsLinks,
  isAttachment,
  isBase,
  isCanvas,
  isNote,
  isTextDocument,
  isVisible,
  joinPath,
  linkName,
  linkPath,
  type Move,
  splitPath,
  vaultPath,
  type VaultRoots,
  withFolders,
} from "./vault_path.ts";
export { folderBehind, type Listing, listVault, nameBehindPlaceholder, walk } from "./walk.ts";
