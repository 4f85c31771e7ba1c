// Where the product's own files lie in a vault.

export const TOOLS_FOLDER = ".vault-tools";
export const HOOKS_FOLDER = `${TOOLS_FOLDER}/session-hooks`;
/** The launcher for sh. The launcher for cmd has `.cmd` added. */
export const CHECKER_LAUNCHER = `${HOOKS_FOLDER}/rulebook-checker`;
/** Our licence and those of the bundled libraries. It lies beside every copy of the code. */
export const LICENCES = "LICENSES.txt";
/** Where `deno task compile` puts its executables. */
export const COMPILED_FOLDER = `${TOOLS_FOLDER}/compiled`;

/** The plan of `mv`. It is there only while a move runs, and after one was killed. */
export const MOVE_PLAN_FILE = ".vault-hooks-move.json";

/** Where Claude Code makes its worktrees. */
export const WORKTREES_FOLDER = ".claude/worktrees";

/** The name of a folder of backups. Such a folder lies beside the settings files that it backs up. */
export const BACKUPS_NAME = "vault-hooks-backups";
/**
 * Backups are in `.claude/` for every agent, because existing vaults have them there and installed grants deny this
 * path. No hook may read them, since copies of settings hold the same secrets as the settings.
 */
export const VAULT_BACKUPS = `.claude/${BACKUPS_NAME}`;
/** The install record. The next install reuses its choices, and hooks read from it which packs are installed. */
export const RECORD_FILE = `${HOOKS_FOLDER}/install.json`;
