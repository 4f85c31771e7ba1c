// The types that the planning of a move shares, and the mapping from old paths to new ones.
import type { Link, LinkEdit } from "../../markdown/mod.ts";
import { LocalizedError, type Messages } from "../../messages/mod.ts";
import type { Unreadable } from "../../system/mod.ts";
import { foldersAbove, type Move } from "../../vault/mod.ts";

/** A note or canvas that gets a new text. */
export interface Rewrite {
  /** The file's path after the move. */
  path: string;
  before: string;
  after: string;
  /** How many of its links change. */
  links: number;
}

/** A line that names an old path, and is left as it is. */
export interface Mention {
  /** The file's path after the move. */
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
  /** The entries of `moved` that share a name with another file. Their links must not be repaired twice. */
  withNamesakes?: Move[];
}

/** Makes the error with which `mv` refuses a move. */
export function refusal(wording: (say: Messages["move"], messages: Messages) => string): LocalizedError {
  return new LocalizedError((messages) => wording(messages.move, messages));
}

/** A file of the vault, with its paths before and after a move. */
export interface PlacedFile {
  oldPath: string;
  newPath: string;
  /** Where the file is on disk now: `oldPath` in a move, `newPath` in a repair. */
  presentPath: string;
}

/** The vault's files before and after a move. It lets the same code plan a move and a repair. */
export interface Relocation {
  /** The moves as requested: a folder is one entry. */
  moves: Move[];
  files: PlacedFile[];
  /** The new path of a file or folder, or of anything in a folder. */
  newPathOf(oldPath: string): string;
}

/** The relocation for moves that are still to be made. */
export function relocationAhead(files: string[], moves: Move[]): Relocation {
  const newPathOf = pathMapping(moves);
  return {
    moves,
    newPathOf,
    files: files.map((path) => ({ oldPath: path, newPath: newPathOf(path), presentPath: path })),
  };
}

/** The relocation for a repair. The old paths are found by applying the moves backwards to the present files. */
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

/** The rules for one pass over the vault's links: either for their paths or for their headings. */
export interface Respeller {
  /** The edit that a link needs, or undefined if it can stay. Throws if no edit can keep its target. */
  edit(link: Link, file: PlacedFile): LinkEdit | undefined;
  /** Whether the link, parsed again from the new text, still leads to the same target. */
  keepsTarget(before: Link, after: Link, file: PlacedFile): boolean;
}
