// The files that the writer makes for a moment. A hook has to know them, and should not load the writer for that.

/** A draft lies beside its file, under a name that starts like this. */
export const DRAFT_PREFIX = ".vault-hooks-draft";

/** The journal lies in the vault's root, where an agent's sandbox lets a command write. */
export const JOURNAL_NAME = ".vault-hooks-writing";
