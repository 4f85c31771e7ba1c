// Turns the operands of `mv` into a list of moves, or refuses them with a reason. All paths are vault paths.
import { pathKey } from "../../system/mod.ts";
import { someNames } from "../../text/mod.ts";
import {
  arrivalOf,
  findPath,
  flawInLinks,
  flawOnWindows,
  foldersAbove,
  isNote,
  isTextDocument,
  isVisible,
  joinPath,
  linkPath,
  type Listing,
  type Move,
  splitPath,
} from "../../vault/mod.ts";
import { refusal } from "./move_plan.ts";

/** The operands of `mv`. */
export interface Operands {
  sources: string[];
  target: string;
  /** The target ends in a slash, so it means a folder even if that folder does not exist yet. */
  endsInSlash: boolean;
}

/** An extension starts with a letter and has no blank, so `Shot 2024.05.01` and `v1.2 notes` have none. */
const EXTENSION = /\.[a-z][a-z\d]{0,9}$/i;
/** The limit of most file systems. */
const MAX_NAME_BYTES = 255;

/** The moves to make. Throws if one would overwrite something, or give a name that cannot be used. */
export function chooseMoves(entries: VaultEntries, { sources, target, endsInSlash }: Operands): Move[] {
  const found = [...new Set(sources.map((source) => findSource(entries, source)))];
  const existing = entries.find(target);
  // `mv garden Garden` changes the folder's letter case. It does not move the folder into itself.
  const isOtherFolder = existing !== undefined && entries.isFolder(existing) && existing !== found[0];
  const goesInto = isOtherFolder || endsInSlash || sources.length > 1;

  const moves = found.map((from) => {
    const to = goesInto ? joinPath(target, splitPath(from).name) : withExtensionOf(from, sources[0], target, entries);
    return { from, to: checkedTarget(entries, from, to) };
  });
  refuseClashes(moves);
  return moves;
}

/** For a repair: the moves that were already made. Throws unless each source is gone and has arrived at the target. */
export function chooseRepairs(root: string, { sources, target }: Operands): Move[] {
  return checkedRepairs(sources.map((from) => {
    const to = arrivalOf(root, from, target) ?? arrivalOf(root, `${linkPath(from)}.md`, `${linkPath(target)}.md`);
    if (to === undefined) {
      throw refusal((say) => findPath(root, from) === undefined ? say.notArrived(from, target) : say.stillThere(from));
    }
    // A note may be typed without `.md`. But a source with another extension is meant as typed: `a.txt` became `a.md`.
    const lacksExtension = isNote(to) && !isNote(from) && !EXTENSION.test(from);
    return { from: lacksExtension ? `${from}.md` : from, to };
  }));
}

/** For a repair: reads `paths` as old, new, old, new… An old path may exist again, as another file. */
export function choosePairs(entries: VaultEntries, paths: string[]): Move[] {
  if (paths.length % 2 !== 0) throw refusal((say) => say.needsPairs);
  return checkedRepairs(
    paths.filter((_, index) => index % 2 === 0).map((from, pair) => {
      const wanted = paths[2 * pair + 1];
      const to = entries.find(wanted);
      if (!to) throw refusal((say) => say.notArrived(from, wanted));
      return { from, to };
    }),
  );
}

function checkedRepairs(moves: Move[]): Move[] {
  const hidden = moves.flatMap(({ from, to }) => [from, to]).find((path) => !isVisible(path));
  if (hidden !== undefined) throw refusal((say) => say.hidden(hidden));
  refuseClashes(moves);
  return moves;
}

function findSource(entries: VaultEntries, path: string): string {
  if (path === "") throw refusal((say) => say.wholeVault);
  if (!isVisible(path)) throw refusal((say) => say.hidden(path));
  const found = entries.findFileOrFolder(path);
  if (found === undefined) throw refusal((say) => say.notFound(path));
  if (entries.isSymlink(found)) throw refusal((say) => say.symbolicLink(found));
  return found;
}

/** As in Obsidian, a file keeps its extension if the new name comes without one. */
function withExtensionOf(from: string, typed: string, to: string, entries: VaultEntries): string {
  const extension = extensionOf(from);
  if (entries.isFolder(from) || pathKey(extensionOf(to)) === pathKey(extension)) return to;

  const wasTypedWithout = pathKey(typed) !== pathKey(from);
  if (wasTypedWithout || extensionOf(to) === "") return to + extension;
  if (isTextDocument(from)) throw refusal((say) => say.otherExtension(from, to, extension));
  return to;
}

function extensionOf(path: string): string {
  return EXTENSION.exec(path)?.[0] ?? "";
}

/** Checks the target, and returns it with existing folders in their actual letter case and Unicode form. */
function checkedTarget(entries: VaultEntries, from: string, target: string): string {
  if (!isVisible(entries.isFolder(from) ? `${target}/` : target)) throw refusal((say) => say.hidden(target));
  const wanted = splitPath(target);
  const keepsName = wanted.name === splitPath(from).name;
  if (!keepsName) refuseBadName(wanted.name);

  let folder = "";
  for (const name of wanted.folder.split("/").filter(Boolean)) {
    const existing = entries.find(joinPath(folder, name));
    if (existing === undefined) refuseBadName(name);
    else if (!entries.isFolder(existing)) throw refusal((say) => say.noFolder(existing));
    folder = existing ?? joinPath(folder, name.normalize());
  }

  const to = joinPath(folder, keepsName ? wanted.name : wanted.name.normalize());
  if (to === from) throw refusal((say) => say.samePlace(from));
  if (to.startsWith(`${from}/`)) throw refusal((say) => say.intoItself(from));
  const inTheWay = entries.allAt(to).find((other) => other !== from);
  if (inTheWay !== undefined) throw refusal((say) => say.exists(inTheWay));
  return to;
}

function refuseBadName(name: string): void {
  const flaw = flawInLinks(name) ?? flawOnWindows(name);
  if (flaw) throw refusal((say, messages) => say.badName(name, flaw(messages.check)));
  if (new TextEncoder().encode(name).length > MAX_NAME_BYTES) throw refusal((say) => say.longName(MAX_NAME_BYTES));
}

function refuseClashes(moves: Move[]): void {
  const sources = new Set(moves.map(({ from }) => from));
  const sourceOf = new Map<string, string>();
  for (const { from, to } of moves) {
    const outer = foldersAbove(from).find((folder) => sources.has(folder));
    if (outer !== undefined) throw refusal((say) => say.movesWithFolder(from, outer));
    const other = sourceOf.get(pathKey(to));
    if (other !== undefined) throw refusal((say) => say.sameTarget(other, from, to));
    sourceOf.set(pathKey(to), from);
  }
}

/** Looks up what people type in a vault's listing, in any letter case and Unicode form. */
export class VaultEntries {
  private readonly folders: Set<string>;
  private readonly symlinks: Set<string>;
  private readonly byKey: Map<string, string[]>;

  constructor(listing: Listing) {
    this.folders = new Set(["", ...listing.folders]);
    this.symlinks = new Set(listing.symlinks);
    this.byKey = Map.groupBy(new Set([...this.folders, ...listing.files, ...listing.symlinks]), pathKey);
  }

  /** Every entry that Windows or macOS would take for this path. */
  allAt(path: string): string[] {
    return this.byKey.get(pathKey(path)) ?? [];
  }

  /**
   * The actual spelling of a path, or undefined if it does not exist. Throws if several entries match and none exactly.
   */
  find(path: string): string | undefined {
    const found = this.allAt(path);
    if (found.includes(path)) return path;
    if (found.length > 1) throw refusal((say) => say.ambiguous(path, someNames(found)));
    return found[0];
  }

  /** As {@link find}, but a note may be named without `.md`. */
  findFileOrFolder(path: string): string | undefined {
    return this.find(path) ?? this.find(`${path}.md`);
  }

  isFolder(path: string): boolean {
    return this.folders.has(path);
  }

  isSymlink(path: string): boolean {
    return this.symlinks.has(path);
  }
}
