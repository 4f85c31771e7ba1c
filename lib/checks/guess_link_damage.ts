// Without the ledger, nothing is known of the vault before a command. So the dead links are held against its operands.
import { projectVariables } from "../agents/adapters.ts";
import { isAttachment, type LinkIndex, linkIndex, linksInNotes } from "../links/link_index.ts";
import { joinClamped } from "../links/link_resolver.ts";
import { splitTarget } from "../markdown/split_target.ts";
import type { ShellCall } from "../protocol/tool_call.ts";
import type { FileEffect } from "../shell/command.ts";
import { readLine } from "../shell/read_line.ts";
import { operandInVault, resolveOperand } from "../shell/resolve_operand.ts";
import {
  everythingBelow,
  fits,
  hasAnyDepth,
  isLiteral,
  isWildcardOnly,
  lastName,
  withoutNoteExtension,
} from "../shell/words.ts";
import { statIfPresent } from "../system/look.ts";
import { dirname, pathKey, resolvePath } from "../system/paths.ts";
import { findPath } from "../vault/find_path.ts";
import type { Vault } from "../vault/open_vault.ts";
import { isVisible } from "../vault/vault_path.ts";
import type { LinkDamage } from "./link_damage.ts";

/** A vault path or pattern that a command took away, and where it went. Both are keys. */
interface Operand {
  pattern: string;
  to?: string;
  /** It went into a folder of the vault, where its files still answer to their names. */
  keepsNames: boolean;
}

const TAKES_AWAY: FileEffect["action"][] = ["delete", "trash", "move"];
const RELATIVE_LINK = /^\.\.?\//;

/** The dead links that fit what a command line moved or deleted. `cwd` is the working folder at its end. */
export function guessLinkDamage(vault: Vault, call: ShellCall, cwd: string): LinkDamage | undefined {
  const operands = operandsOf(vault, call, cwd);
  if (operands.length === 0) return undefined;

  const index = linkIndex(vault);
  const damage: LinkDamage = { index, introduced: [], broken: [], uncertain: [], unchecked: [] };
  const names = operands.map(({ pattern }) => withoutNoteExtension(lastName(pattern)));
  for (const { link, file } of linksInNotes(index, ...names)) {
    const { path } = splitTarget(link);
    if (index.resolve(path, file)) continue;
    const key = pathKey(joinClamped(RELATIVE_LINK.test(path) ? dirname(file) : "", path));
    const matching = operands.filter((operand) => tookTarget(operand, key));
    const dead = matching.length > 0 ? index.check(link, file) : undefined;
    if (!dead) continue;

    const isCertain = key.includes("/") || matching.some(({ pattern }) => !isWildcardOnly(pattern));
    if (isCertain) damage.broken.push({ ...dead, movedTo: destinationOf(matching[0], key, index) });
    else damage.uncertain.push(dead);
  }
  return damage;
}

function operandsOf(vault: Vault, call: ShellCall, cwd: string): Operand[] {
  const end = resolvePath(vault.root, cwd || ".");
  const line = readLine(call.dialect, call.line, end, projectVariables(vault.root));
  const start = startingFolder(line.cwd, end, vault.root);
  function keyInVault(operand = ""): string | undefined {
    const path = operandInVault(vault, start, operand);
    return path !== undefined && isVisible(path) ? pathKey(path) : undefined;
  }

  const operands: Operand[] = [];
  for (const effect of line.commands.flatMap((command) => command.effects)) {
    const pattern = TAKES_AWAY.includes(effect.action) ? keyInVault(effect.path) : undefined;
    if (!pattern || tookNothing(vault, pattern)) continue;
    const to = keyInVault(effect.to);
    operands.push({ pattern, to, keepsNames: to !== undefined && isFolder(vault, to) });
  }
  return operands;
}

/** A wildcard in a folder that is not there has matched nothing. */
function tookNothing(vault: Vault, pattern: string): boolean {
  const folder = dirname(pattern);
  return isWildcardOnly(pattern) && isLiteral(folder) && !isFolder(vault, joinClamped(folder, ""));
}

function isFolder(vault: Vault, path: string): boolean {
  const found = findPath(vault.root, path);
  return found !== undefined && statIfPresent(`${vault.root}/${found}`)?.isDirectory === true;
}

function tookTarget({ pattern, keepsNames }: Operand, key: string): boolean {
  if (keepsNames && !key.includes("/")) return false;
  const targets = isAttachment(key) ? [key] : [key, `${key}.md`];
  return targets.some((target) => couldMean(target, pattern));
}

/** Whether a link's target, which may be the tail of a path, can have meant a file that an operand took. */
function couldMean(target: string, pattern: string): boolean {
  const names = pattern.split("/");
  return names.some((_, index) => {
    const tail = names.slice(index).join("/");
    // Without its folder, a wildcard for any depth would match every path.
    if (index > 0 && hasAnyDepth(tail) && target.includes("/")) return false;
    const mayBeFolder = index === 0 || isLiteral(tail);
    return fits(tail, target) || (mayBeFolder && fits(everythingBelow(tail), target));
  });
}

function destinationOf({ to, keepsNames }: Operand, key: string, index: LinkIndex): string | undefined {
  if (to === undefined || !isLiteral(to)) return undefined;
  return index.resolve(keepsNames ? `${to}/${lastName(key)}` : to, "");
}

/** The folder in which a line began. Once it has run, the client reports only `end`, the one after its `cd`. */
function startingFolder(changeOfFolder: string, end: string, root: string): string {
  const wayBack = changeOfFolder.replace(/[^/\\]+/g, (name) => name === "." ? "." : "..");
  const candidates = [root, resolvePath(end, wayBack || ".")];
  return candidates.find((start) => pathKey(resolveOperand(start, changeOfFolder || ".")) === pathKey(end)) ?? end;
}
