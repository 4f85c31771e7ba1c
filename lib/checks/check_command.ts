// Without the history, nothing is known of the vault before a command. So its operands have to tell.
import { joinReplies, type Reply } from "../protocol/reply.ts";
import type { ShellCall } from "../protocol/tool_call.ts";
import { fits, hasAnyDepth, hasUnknown, isLiteral, literalPath } from "../shell/words.ts";
import { namesIn } from "../system/look.ts";
import { pathKey } from "../system/paths.ts";
import { arrivalOf, placeAtTarget } from "../vault/arrival_of.ts";
import { findPath, isFolder } from "../vault/find_path.ts";
import type { Vault } from "../vault/open_vault.ts";
import { joinPath, type Move, splitPath } from "../vault/vault_path.ts";
import { walk } from "../vault/walk.ts";
import type { ChangedFile } from "./changed_file.ts";
import { checkFiles } from "./check_files.ts";
import { guessLinkDamage } from "./guess_link_damage.ts";
import { type Operand, readOperands } from "./read_operands.ts";
import { reportLinkDamage } from "./report_link_damage.ts";

/** The other steps of a line may have touched a folder this much later. */
const SAME_LINE_MS = 2000;

/** Checks plain moves as if the history had seen them. Of anything else, it names the dead links that fit. */
export function checkCommand(vault: Vault, call: ShellCall, end: { cwd: string; failed: boolean }): Reply {
  const { operands, mendsLinks, mayHaveEdited } = readOperands(vault, call, end.cwd);
  // After a failure, a source that is missing may never have been there.
  const { moves, others } = end.failed || mendsLinks
    ? { moves: [], others: operands }
    : findMoves(vault.root, operands);

  const guesses = others.length > 0 && vault.config.links.after_edit !== "off";
  return joinReplies([
    checkFiles(vault, moves.flatMap((move) => movedFiles(vault.root, move)), { cwd: end.cwd, mayHaveEdited }),
    guesses ? reportLinkDamage(vault, guessLinkDamage(vault, others)) : {},
  ]);
}

/** The moves that the disk leaves no doubt of, and the other operands. The disk shows the last first. */
function findMoves(root: string, operands: Operand[]): { moves: Move[]; others: Operand[] } {
  const moves: Move[] = [];
  const others: Operand[] = [];
  for (const operand of operands.flatMap((one) => withWildcardSpelledOut(root, one)).toReversed()) {
    const { path, to } = operand;
    const isPlain = to !== undefined && isLiteral(path) && isLiteral(to);
    if (!isPlain || !addMove(root, literalPath(path), literalPath(to), moves)) others.unshift(operand);
  }
  return { moves: moves.reverse(), others };
}

/** After `mv Inbox/*.md Archive`, the files that went are those in `Archive` that fit, and that a rename has just touched. */
function withWildcardSpelledOut(root: string, operand: Operand): Operand[] {
  const { folder, name: pattern } = splitPath(operand.path);
  const { to } = operand;
  if (to === undefined || isLiteral(pattern) || hasAnyDepth(pattern) || hasUnknown(pattern)) return [operand];
  const [source, target] = [folder, to].map((path) => isLiteral(path) ? findPath(root, literalPath(path)) : undefined);
  if (target === undefined || !isLiteral(folder) || !isFolder(root, target)) return [operand];

  const touchedAt = (path: string) => Deno.lstatSync(`${root}/${path}`).ctime?.getTime() ?? 0;
  const from = (name: string) => joinPath(source ?? literalPath(folder), name);
  const arrived = namesIn(`${root}/${target}`).filter((name) =>
    !name.startsWith(".") && fits(pathKey(pattern), pathKey(name)) && findPath(root, from(name)) === undefined &&
    touchedAt(target) - touchedAt(joinPath(target, name)) < SAME_LINE_MS
  );
  return arrived.length > 0 ? arrived.sort().map((name) => ({ path: from(name), to: target })) : [operand];
}

/** Adds a move to the `later` ones of its line. False if the disk does not bear it out. */
function addMove(root: string, from: string, to: string, later: Move[]): boolean {
  // `mv a tmp && mv tmp b` is one move.
  const places = [to, joinPath(to, splitPath(from).name)].map(pathKey);
  const onward = later.find((move) => places.includes(pathKey(move.from)));
  if (onward) {
    onward.from = from;
    return true;
  }

  const isRefilled = later.some((move) => pathKey(move.to) === pathKey(from));
  const arrival = isRefilled ? placeAtTarget(root, from, to) : arrivalOf(root, from, to);
  if (arrival === undefined) return false;
  later.push({ from, to: wasThereAlready(root, arrival, to) ? splitPath(arrival).folder : arrival });
  return true;
}

/**
 * After `mv A B`, a folder `B/A` may be the one that was moved, or may have been `A/A`. A rename touches what it moves,
 * so in the first case that is as fresh as `B`.
 */
function wasThereAlready(root: string, arrival: string, to: string): boolean {
  if (pathKey(arrival) === pathKey(to) || to === "") return false;
  const [inner, outer] = [arrival, splitPath(arrival).folder].map((path) => Deno.statSync(`${root}/${path}`));
  const ageOfInner = (outer.ctime?.getTime() ?? 0) - (inner.ctime?.getTime() ?? 0);
  return inner.isDirectory && ageOfInner >= SAME_LINE_MS;
}

function movedFiles(root: string, { from, to }: Move): ChangedFile[] {
  const files = isFolder(root, to) ? walk(root, to).files : [to];
  return files.map((file) => ({
    kind: "moved",
    path: file,
    from: from + file.slice(to.length),
    textBefore: (textNow) => textNow,
  }));
}
