import { foldersAbove, type Move } from "../../vault/vault_path.ts";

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
