import type { Link, LinkEdit } from "../../markdown/mod.ts";
import { LocalizedError, type Messages } from "../../messages/mod.ts";
import type { Unreadable } from "../../system/mod.ts";
import { foldersAbove, type Move } from "../../vault/mod.ts";

/** A note or canvas that gets a new text. */
export interface Rewrite {
  /** After the move. */
  path: string;
  before: string;
  after: string;
  /** How many of its links change. */
  links: number;
}

/** A line that names an old path, and is left as it is. */
export interface Mention {
  /** After the move. */
  file: string;
  line: number;
}

/** All that a move is going to do. */
export interface MovePlan {
  /** The files and folders to rename on disk. A repair has none. */
  renames: Move[];
  /** Each file that changes its place, or the heading that changes its name. */
  moved: Move[];
  rewrites: Rewrite[];
  mentions: Mention[];
  /** What could not be searched for links. */
  unreadable: Unreadable[];
  /** Those of `moved` whose links must not be repaired twice. */
  withNamesakes?: Move[];
}

/** Why a move is not made. */
export function refusal(wording: (say: Messages["move"], messages: Messages) => string): LocalizedError {
  return new LocalizedError((messages) => wording(messages.move, messages));
}

/** A file of the vault, as a move finds it and as it leaves it. */
export interface PlacedFile {
  oldPath: string;
  newPath: string;
  /** Where it is on disk: at its old path, or in a repair at its new one. */
  presentPath: string;
}

/** The vault's files before and after a move. With this, a move and a repair are planned alike. */
export interface Relocation {
  /** The files and folders, as they were asked for. */
  moves: Move[];
  files: PlacedFile[];
  /** The new path of a file or folder, or of anything in a folder. */
  newPathOf(oldPath: string): string;
}

/** For moves that are yet to be made. */
export function relocationAhead(files: string[], moves: Move[]): Relocation {
  const newPathOf = pathMapping(moves);
  return {
    moves,
    newPathOf,
    files: files.map((path) => ({ oldPath: path, newPath: newPathOf(path), presentPath: path })),
  };
}

/** For moves that have been made. The vault as it was is the present one, mapped back. */
export function relocationBehind(files: string[], moves: Move[]): Relocation {
  const oldPathOf = pathMapping(moves.map(({ from, to }) => ({ from: to, to: from })));
  const placed = files.map((path) => ({ oldPath: oldPathOf(path), newPath: path, presentPath: path }));
  return { moves, newPathOf: pathMapping(moves), files: placed };
}

function pathMapping(moves: Move[]): (path: string) => string {
  const targetOf = new Map(moves.map(({ from, to }) => [from, to]));
  return (path) => {
    const moved = [path, ...foldersAbove(path)].find((part) => targetOf.has(part));
    return moved === undefined ? path : targetOf.get(moved) + path.slice(moved.length);
  };
}

/** How one step of a move treats the links of the vault. */
export interface Respeller {
  /** What has to change in a link, if anything. Throws if no change would do. */
  edit(link: Link, file: PlacedFile): LinkEdit | undefined;
  /** Whether a link, as it is read back from the new text, leads where it did. */
  keepsTarget(before: Link, after: Link, file: PlacedFile): boolean;
}
