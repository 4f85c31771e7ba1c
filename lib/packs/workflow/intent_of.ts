import type { Command, Dialect } from "../../shell/command.ts";
import { filesAt } from "../../shell/files_at.ts";
import { gitCall } from "../../shell/git_call.ts";
import { TooComplex } from "../../shell/limits.ts";
import { readLine } from "../../shell/read_line.ts";
import { operandInVault } from "../../shell/resolve_operand.ts";
import { isLiteral } from "../../shell/words.ts";
import { resolvePath } from "../../system/paths.ts";
import type { Vault } from "../../vault/open_vault.ts";

const READS = new Set(
  ("> ls cat head tail wc grep rg find echo printf pwd cd date stat file du tree diff sort uniq cut tr jq which test [ " +
    "true sleep xargs get-childitem get-content get-item get-location set-location select-string select-object " +
    "where-object sort-object measure-object test-path write-output write-host").split(" "),
);

/** What a command line is about to do to the vault's files. */
export interface Intent {
  /** The files that it names as changed, with their folders and wildcards expanded. */
  paths: string[];
  /** It brings back changes from git, which may be the user's. */
  restores: boolean;
}

/** Reads a line before it runs. Undefined if it only reads: whatever changes meanwhile is then not its doing. */
export function intentOf(vault: Vault, dialect: Dialect, text: string, cwd: string): Intent | undefined {
  const start = resolvePath(vault.root, cwd || ".");
  try {
    const { commands } = readLine(dialect, text, start);
    if (commands.every(onlyReads)) return undefined;
    const paths = commands.flatMap(({ effects }) => effects).flatMap(({ path: operand, isTarget }) => {
      const path = operandInVault(vault, start, operand);
      return path ? [...isLiteral(path) ? [path] : [], ...isTarget ? [] : filesAt(vault.root, path)] : [];
    });
    return {
      paths: [...new Set(paths)],
      restores: commands.some((command) => isGit(command, /^(?:stash|reset|merge|rebase|pull|cherry-pick|revert)$/)),
    };
  } catch (error) {
    if (error instanceof TooComplex) return { paths: [], restores: false };
    throw error;
  }
}

function isGit({ name, args }: Command, verbs: RegExp): boolean {
  return name === "git" && verbs.test(gitCall(args).verb);
}

function onlyReads(command: Command): boolean {
  const { name, args, effects } = command;
  const reads = READS.has(name) || isGit(command, /^(?:status|log|diff|show|blame|grep|ls-files|rev-parse)$/);
  return reads && effects.length === 0 && !(name === "sort" && args.includes("-o"));
}
