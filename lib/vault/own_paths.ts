// Where the product's own files lie in a vault.

export const TOOLS_FOLDER = ".vault-tools";
export const HOOKS_FOLDER = `${TOOLS_FOLDER}/session-hooks`;
/** For sh. The one for cmd has `.cmd` added. */
export const CHECKER_LAUNCHER = `${HOOKS_FOLDER}/rulebook-checker`;
/** Our licence and those of the bundled libraries. It lies beside every copy of the code. */
export const LICENCES = "LICENSES.txt";
/** Where `deno task compile` puts its executables. */
export const COMPILED_FOLDER = `${TOOLS_FOLDER}/compiled`;

/** The plan of `mv`. It is there only while a move runs, and after one was killed. */
export const MOVE_PLAN_FILE = ".vault-hooks-move.json";

/** Where Claude Code makes its worktrees. */
export const WORKTREES_FOLDER = ".claude/worktrees";

/** The name of a folder of backups. It lies beside the settings that it has copies of. */
export const BACKUPS_NAME = "vault-hooks-backups";
/**
 * In `.claude/` for every agent, because that is the released place: vaults have backups there, and installed grants
 * deny it by this path. No hook may read it, since the copies of settings hold the same secrets.
 */
export const VAULT_BACKUPS = `.claude/${BACKUPS_NAME}`;
/** The record of an install, from which the next one takes its choices. Hooks learn from it which packs run. */
export const RECORD_FILE = `${HOOKS_FOLDER}/install.json`;
