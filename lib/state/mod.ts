// TODO
export {
  type Database,
  type Format,
  openDatabase,
  openInMemory,
  openToRead,
  probeDatabase,
  withDatabase,
} from "./database.ts";
export { SESSIONS_TABLE, type SessionStore, sessionStore } from "./session_store.ts";
export { checkoutState, dropStateOfGoneWorktrees, folderToRead, isReadOnly } from "./state_folders.ts";
