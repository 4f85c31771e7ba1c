import { gitCall } from "../shell/file_effects.ts";
import { readLine, startOf } from "../shell/read_line.ts";
import { resolveOperand } from "../shell/resolve_operand.ts";
import { type Command, type Dialect, TooComplex } from "../shell/scope.ts";
import { isLiteral } from "../shell/words.ts";
import { type Vault, vaultPath } from "../vault/open_vault.ts";
import { resolvePath } from "../vault/paths.ts";

const READS = new Set(
  ("> ls cat head tail wc grep rg find echo printf pwd cd date stat file du tree diff sort uniq cut tr jq which test [ " +
    "true sleep xargs get-childitem get-content get-item get-location set-location select-string select-object " +
    "where-object sort-object measure-object test-path write-output write-host").split(" "),
);

/**
 * The vault's files that a command line names as changed. Undefined if it only reads: then whatever changes meanwhile,
 * such as a note that Obsidian saves, is not its doing.
 */
export function namedFiles(
  vault: Vault,
  dialect: Dialect,
  text: string,
  cwd: string,
  when: "before" | "after",
): string[] | undefined {
  const folder = resolvePath(vault.root, cwd || ".");
  try {
    const line = readLine(dialect, text, folder);
    if (line.commands.every(onlyReads)) return undefined;
    const start = when === "before" ? folder : startOf(line, folder, vault.root);
    return line.commands.flatMap(({ effects }) => effects).filter(({ path }) => isLiteral(path))
      .flatMap(({ path }) => vaultPath(vault, resolveOperand(start, path)) || []);
  } catch (error) {
    if (error instanceof TooComplex) return [];
    throw error;
  }
}

function onlyReads({ name, args, effects }: Command): boolean {
  const reads = READS.has(name) ||
    (name === "git" && /^(?:status|log|diff|show|blame|grep|ls-files|rev-parse)$/.test(gitCall(args).verb));
  return reads && effects.every(({ path }) => path === "/dev/null") && !(name === "sort" && args.includes("-o"));
}
