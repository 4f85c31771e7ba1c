// The command that mends the links after a move. It is always one: each of several would take the others' moves for old.
import { ownCommand } from "../messages/own_command.ts";
import { quoteArgument, survivesLauncher } from "../shell/quote_argument.ts";
import { oneLine } from "../text/one_line.ts";
import { arrivalOf } from "../vault/arrival_of.ts";
import type { Vault } from "../vault/open_vault.ts";
import { isNote, isVisible, linkName, type Move, splitPath, vaultPath } from "../vault/vault_path.ts";
import { asFolderMoves } from "./as_folder_moves.ts";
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
