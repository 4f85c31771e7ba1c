// The command that mends the links after a move.
import { memoize } from "../links/memoize.ts";
import { quoteArgument } from "../shell/quote_argument.ts";
import { cleanFolder } from "../system/paths.ts";
import { oneLine } from "../text/one_line.ts";
import { arrivalOf } from "../vault/arrival_of.ts";
import { findPath } from "../vault/find_path.ts";
import type { Vault } from "../vault/open_vault.ts";
import { foldersAbove, isVisible, linkName, type Move, splitPath, vaultPath } from "../vault/vault_path.ts";
import type { BrokenLink, LinkDamage } from "./link_damage.ts";
import type { ChangedVault } from "./read_changes.ts";

/** Who is to run the command. */
export interface Caller {
  /** The agent's working folder. */
  cwd: string;
  /** The call as the history numbers it, if that has recorded it. */
  call?: string;
}

const REPAIR = "vault-hooks mv --repair";
/** A longer line would be cut, and more lines would be left out. Half a command is worse than none. */
const MAX_COMMAND_LENGTH = 550;
const MAX_COMMANDS = 5;

/** The commands, ready to run, that mend what a call's moves did to links. Undefined if there are none to give. */
export function repairOffer(
  vault: Vault,
  changed: ChangedVault,
  damage: LinkDamage,
  caller: Caller,
): string[] | undefined {
  if (!damage.broken.some(isBrokenByMove) && !damage.redirected.some((link) => link.byMove)) return undefined;
  const moves = changed.changes.flatMap(({ from, path }) =>
    from !== undefined && isVisible(from) && isVisible(path) ? [{ from, to: path }] : []
  );
  // No spelling of a link reaches such a name. The file checks tell of it.
  if (moves.some(({ to }) => linkName(to).includes("#") || linkName(to).includes("|"))) return undefined;

  const isAtRoot = vaultPath(vault, caller.cwd) === "";
  const ending = isAtRoot ? [] : ["--vault", quoteArgument(vault.root)];
  const commandOf = (words: string[]) => [REPAIR, ...words, ...ending].join(" ");

  const byPaths = operandLists(vault, moves, changed.listing().files)?.map((paths) =>
    commandOf(paths.map(quoteArgument))
  );
  const isUsable = byPaths !== undefined &&
    byPaths.every((command) => oneLine(command, MAX_COMMAND_LENGTH) === command);
  if (caller.call !== undefined && !(isUsable && byPaths.length === 1)) return [commandOf(["--turn", caller.call])];
  return isUsable && byPaths.length <= MAX_COMMANDS ? byPaths : undefined;
}

/** Whether a link is dead though its file is still in the vault. */
export function isBrokenByMove(link: BrokenLink): boolean {
  return link.kind === "file" && link.meant !== undefined;
}

/** The operands of as few commands as will do. Undefined if a command would not find the moves by them. */
function operandLists(vault: Vault, fileMoves: Move[], files: string[]): string[][] | undefined {
  const moves = asFolderMoves(vault, fileMoves, files);
  const keepsName = ({ from, to }: Move) => splitPath(from).name === splitPath(to).name;
  const byTarget = Map.groupBy(moves, (move) => keepsName(move) ? `${splitPath(move.to).folder || "."}/` : move.to);
  if (byTarget.size > MAX_COMMANDS || moves.length > MAX_COMMAND_LENGTH) return undefined;

  const lists: string[][] = [];
  for (const [target, group] of byTarget) {
    const to = group.length === 1 ? group[0].to : target;
    if (group.some((move) => arrivalOf(vault.root, move.from, cleanFolder(to)) !== move.to)) return undefined;
    lists.push([...group.map((move) => move.from), to]);
  }
  return lists;
}

/** The same moves, with one for each folder that has gone whole and has taken in nothing else. */
function asFolderMoves(vault: Vault, moves: Move[], files: string[]): Move[] {
  const keyOf = ({ from, to }: Move) => `${from}\0${to}`;
  const filesMovedWith = Map.groupBy(moves.flatMap(foldersThatFit), keyOf);
  const filesIn = Map.groupBy(files.flatMap(foldersAbove), (folder) => folder);
  const isWhole = memoize((key) => {
    const same = filesMovedWith.get(key) ?? [];
    return same.length === filesIn.get(same[0].to)?.length && findPath(vault.root, same[0].from) !== same[0].from;
  });

  const widest = moves.map((move) => foldersThatFit(move).findLast((folders) => isWhole(keyOf(folders))) ?? move);
  return [...new Map(widest.map((move) => [keyOf(move), move])).values()];
}

/** The moves of folders that would have brought a file where it is, the innermost first. */
function foldersThatFit(move: Move): Move[] {
  const from = splitPath(move.from);
  const to = splitPath(move.to);
  if (from.name !== to.name || from.folder === "" || to.folder === "") return [];
  const folders = { from: from.folder, to: to.folder };
  return [folders, ...foldersThatFit(folders)];
}
