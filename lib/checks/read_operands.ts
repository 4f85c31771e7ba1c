import { projectVariables } from "../agents/adapters.ts";
import type { ShellCall } from "../protocol/tool_call.ts";
import { type Command, takesAway } from "../shell/command.ts";
import { onlyReads } from "../shell/only_reads.ts";
import { ownCall } from "../shell/own_call.ts";
import { readLine } from "../shell/read_line.ts";
import { operandInVault, resolveOperand } from "../shell/resolve_operand.ts";
import { isLiteral, isWildcardOnly } from "../shell/words.ts";
import { pathKey, resolvePath } from "../system/paths.ts";
import { isFolder } from "../vault/find_path.ts";
import type { Vault } from "../vault/open_vault.ts";
import { foldersAbove, isVisible, splitPath } from "../vault/vault_path.ts";

/** A vault path or pattern that a command took away, and where in the vault it went. */
export interface Operand {
  path: string;
  to?: string;
}

/** What a command line took away. */
interface Operands {
  operands: Operand[];
  /** The line also runs a program that rewrites links. */
  mendsLinks: boolean;
  /** It does more than to move and to read. */
  mayHaveEdited: boolean;
}

const NAMES_HOME = /~|HOME|USERPROFILE/i;

/** Reads what a command line moved or deleted. `cwd` is the working folder at its end. */
export function readOperands(vault: Vault, call: ShellCall, cwd: string): Operands {
  const known = readWith(vault, call, cwd, {});
  if (!NAMES_HOME.test(call.line)) return known;

  // The hook may not read the environment. But if `~/x` is in the vault, home is one of the folders above it.
  for (const home of foldersAbove(vault.root).filter(Boolean).reverse()) {
    const guessed = readWith(vault, call, cwd, { HOME: home, USERPROFILE: home });
    if (guessed.operands.length > known.operands.length) return guessed;
  }
  return known;
}

function readWith(vault: Vault, call: ShellCall, cwd: string, variables: Record<string, string>): Operands {
  const end = resolvePath(vault.root, cwd || ".");
  const line = readLine(call.dialect, call.line, end, { ...projectVariables(vault.root), ...variables });
  const start = startingFolder(line.cwd, end, vault.root);
  function inVault(operand = ""): string | undefined {
    const path = operandInVault(vault, start, operand);
    return path !== undefined && isVisible(path) ? path : undefined;
  }

  const operands: Operand[] = [];
  for (const effect of line.commands.flatMap((command) => command.effects)) {
    const path = takesAway(effect.action) ? inVault(effect.path) : undefined;
    if (path && !tookNothing(vault, path)) operands.push({ path, to: inVault(effect.to) });
  }
  const mendsLinks = line.commands.some(({ name, args }) =>
    name === "obsidian" || args.includes("--repair") || ownCall(name, args)?.operands[0] === "mv"
  );
  const mayHaveEdited = line.commands.some((command) =>
    !onlyMoves(command) && !onlyReads(call.dialect, call.line, [command])
  );
  return { operands, mendsLinks, mayHaveEdited };
}

function onlyMoves({ effects }: Command): boolean {
  return effects.length > 0 &&
    effects.every(({ action, isTarget }) => action === "move" || action === "mkdir" || isTarget);
}

/** A wildcard in a folder that is not there has matched nothing. */
function tookNothing(vault: Vault, pattern: string): boolean {
  const { folder } = splitPath(pattern);
  return isWildcardOnly(pattern) && isLiteral(folder) && !isFolder(vault.root, folder);
}

/** The folder in which a line began. Once it has run, the client reports only `end`, the one after its `cd`. */
function startingFolder(changeOfFolder: string, end: string, root: string): string {
  const wayBack = changeOfFolder.replace(/[^/\\]+/g, (name) => name === "." ? "." : "..");
  const candidates = [root, resolvePath(end, wayBack || ".")];
  return candidates.find((start) => pathKey(resolveOperand(start, changeOfFolder || ".")) === pathKey(end)) ?? end;
}
