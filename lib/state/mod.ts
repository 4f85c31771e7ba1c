// Storage for what hooks remember, in SQLite files outside the vault. Start with `database.ts`, which opens and
// migrates a file; each feature brings its own `Format`. `session_store.ts` keeps one JSON record per session in such a
// file. `state_folders.ts` chooses the folder to use in a worktree or a read-only sandbox.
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
