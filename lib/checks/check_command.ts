// Without the history, nothing is known of the vault before a command. So its operands have to tell.
import { joinClamped, type LinkIndex, linkIndex, linksNaming } from "../links/mod.ts";
import { splitTarget } from "../markdown/mod.ts";
import { joinReplies, type Reply, type ShellCall } from "../protocol/mod.ts";
import {
  everythingBelow,
  fits,
  hasAnyDepth,
  hasUnknown,
  isLiteral,
  isWildcardOnly,
  lastName,
  literalPath,
  withoutNoteExtension,
} from "../shell/mod.ts";
import { dirname, namesIn, pathKey } from "../system/mod.ts";
import {
  arrivalOf,
  findPath,
  isAttachment,
  isFolder,
  joinPath,
  type Move,
  placeAtTarget,
  splitPath,
  type Vault,
  walk,
} from "../vault/mod.ts";
import type { ChangedFile } from "./changed_file.ts";
import { checkFiles } from "./check_files.ts";
import type { LinkDamage } from "./link_damage.ts";
import { type Operand, readOperands } from "./read_command.ts";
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

/** An operand as keys. */
interface Taken {
  pattern: string;
  to?: string;
  /** It went into a folder of the vault, where its files still answer to their names. */
  keepsNames: boolean;
}

const RELATIVE_LINK = /^\.\.?\//;

/** Holds the vault's dead links against operands. */
function guessLinkDamage(vault: Vault, operands: Operand[]): LinkDamage {
  const taken = operands.map(({ path, to }): Taken => ({
    pattern: pathKey(path),
    to: to && pathKey(to),
    keepsNames: to !== undefined && isFolder(vault.root, to),
  }));

  const index = linkIndex(vault);
  const damage: LinkDamage = {
    index,
    introduced: [],
    broken: [],
    redirected: [],
    uncertain: [],
    hasLinksThatRepairMisreads: false,
  };
  const names = taken.map(({ pattern }) => withoutNoteExtension(lastName(pattern)));
  for (const { link, file } of linksNaming(index, names)) {
    const { path } = splitTarget(link);
    if (index.resolve(path, file)) continue;
    const key = pathKey(joinClamped(RELATIVE_LINK.test(path) ? dirname(file) : "", path));
    const matching = taken.filter((operand) => tookTarget(operand, key));
    const dead = matching.length > 0 ? index.check(link, file) : undefined;
    if (!dead) continue;

    const isCertain = key.includes("/") || matching.some(({ pattern }) => !isWildcardOnly(pattern));
    if (isCertain) damage.broken.push({ ...dead, meant: destinationOf(matching[0], key, index) });
    else damage.uncertain.push(dead);
  }
  return damage;
}

function tookTarget({ pattern, keepsNames }: Taken, key: string): boolean {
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

function destinationOf({ to, keepsNames }: Taken, key: string, index: LinkIndex): string | undefined {
  if (to === undefined || !isLiteral(to)) return undefined;
  return index.resolve(keepsNames ? `${to}/${lastName(key)}` : to, "");
}
