// The command that mends the links after a move. It is always one: each of several would take the others' moves for old.
import { ownCommand } from "../messages/mod.ts";
import { quoteArgument, survivesLauncher } from "../shell/mod.ts";
import { memoize } from "../system/mod.ts";
import { oneLine } from "../text/mod.ts";
import {
  arrivalOf,
  findPath,
  foldersAbove,
  isNote,
  isVisible,
  linkName,
  type Move,
  splitPath,
  type Vault,
  vaultPath,
} from "../vault/mod.ts";
import type { BrokenLink, LinkDamage } from "./link_damage.ts";
import type { ChangedVault } from "./read_changes.ts";

/** Who is to run the command, and what is known of their call. */
export interface Caller {
  /** The agent's working folder. */
  cwd: string;
  /** The call as the history numbers it, if that has recorded it. */
  call?: string;
  /** The call may have changed texts that are not among its known changes. */
  mayHaveEdited?: boolean;
}

/** A longer line would be cut, and half a command is worse than none. */
const MAX_COMMAND_LENGTH = 550;
/** More would never fit, and each costs a look at the disk. */
const MAX_PLAIN_OPERANDS = 100;
const ENDS_WIKILINK = /[#|]/;

/** The command, ready to run, that mends what a call's moves did to links. Undefined if there is none that would. */
export function repairOffer(
  vault: Vault,
  changed: ChangedVault,
  damage: LinkDamage,
  caller: Caller,
): string | undefined {
  const hasRedirected = damage.redirected.some((link) => link.byMove);
  if (!damage.broken.some(isBrokenByMove) && !hasRedirected) return undefined;
  // A repair takes every link for one from before the move. One that was mended to a namesake's name would go astray.
  if (caller.mayHaveEdited ? hasRedirected : damage.hasLinksThatRepairMisreads) return undefined;

  const fileMoves = changed.changes.flatMap(({ from, path }) =>
    from !== undefined && isVisible(from) && isVisible(path) ? [{ from, to: path }] : []
  );
  if (!fileMoves.every(canBeLinkedTo)) return undefined;

  const moves = asFolderMoves(vault.root, fileMoves, changed.listing().files);
  const forms = [
    plainOperands(vault, moves)?.map(quoteArgument),
    ["--pairs", ...moves.flatMap(({ from, to }) => [from, to]).map(quoteArgument)],
    caller.call === undefined ? undefined : ["--turn", caller.call],
  ];
  const ending = vaultPath(vault, caller.cwd) === "" ? [] : ["--vault", quoteArgument(vault.root)];
  const commands = forms.filter((words) => words !== undefined).filter((words) => words.every(survivesLauncher))
    .map((words) => ownCommand(["mv", "--repair", ...words, ...ending].join(" ")));
  return commands.find((command) => oneLine(command, MAX_COMMAND_LENGTH) === command);
}

/** Whether a link is dead though its file is still in the vault. */
export function isBrokenByMove(link: BrokenLink): boolean {
  return link.kind === "file" && link.meant !== undefined;
}

/** After `mv a.md Archive` without such a folder, the note has lost its extension. */
function canBeLinkedTo({ from, to }: Move): boolean {
  return !ENDS_WIKILINK.test(linkName(to)) && (isNote(to) || !isNote(from));
}

/** The operands of the one `mv` that would have made these moves, if a repair finds the same moves by them. */
function plainOperands(vault: Vault, moves: Move[]): string[] | undefined {
  if (moves.length > MAX_PLAIN_OPERANDS) return undefined;
  const isSingle = moves.length === 1;
  const target = isSingle ? moves[0].to : splitPath(moves[0].to).folder;
  if (moves.some(({ from, to }) => arrivalOf(vault.root, from, target) !== to)) return undefined;
  return [...moves.map(({ from }) => from), isSingle ? target : `${target || "."}/`];
}

/**
 * The moves of files, with one move for each folder that has gone whole and holds nothing else. So `A/x` to `B/x` and
 * `A/y` to `B/y` become `A` to `B`. `files` are the vault's files afterwards.
 */
function asFolderMoves(root: string, moves: Move[], files: string[]): Move[] {
  const keyOf = ({ from, to }: Move) => `${from}\0${to}`;
  // Each file speaks for every folder move that would explain it. A folder has gone whole if all its files do.
  const votes = Map.groupBy(moves.flatMap(explainingFolderMoves), keyOf);
  const filesBelow = Map.groupBy(files.flatMap(foldersAbove), (folder) => folder);
  const hasGoneWhole = memoize((key) => {
    const inFavour = votes.get(key) ?? [];
    const { from, to } = inFavour[0];
    return inFavour.length === filesBelow.get(to)?.length && findPath(root, from) !== from;
  });

  const widest = moves.map((move) => explainingFolderMoves(move).findLast((one) => hasGoneWhole(keyOf(one))) ?? move);
  return [...new Map(widest.map((move) => [keyOf(move), move])).values()];
}

/** For `A/S/x` to `B/S/x`, these are `A/S` to `B/S` and then `A` to `B`. */
function explainingFolderMoves(move: Move): Move[] {
  const from = splitPath(move.from);
  const to = splitPath(move.to);
  if (from.name !== to.name || from.folder === "" || to.folder === "") return [];
  const ofFolder = { from: from.folder, to: to.folder };
  return [ofFolder, ...explainingFolderMoves(ofFolder)];
}
