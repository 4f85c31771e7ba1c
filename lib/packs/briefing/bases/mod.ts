// Evaluates Obsidian's bases, so that a briefing item can list what a view lists. Start with query_base.ts, which the
// survey loads on demand. compile.ts turns filters and formulas into functions, from the values in values.ts and the
// built-in functions in functions.ts. base_files.ts gives them the vault's files.

export { queryBase } from "./query_base.ts";
