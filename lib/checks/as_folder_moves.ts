import { memoize } from "../links/memoize.ts";
import { findPath } from "../vault/find_path.ts";
import { foldersAbove, type Move, splitPath } from "../vault/vault_path.ts";

/**
 * The moves of files, with one move for each folder that has gone whole and holds nothing else. So `A/x` to `B/x` and
 * `A/y` to `B/y` become `A` to `B`. `files` are the vault's files afterwards.
 */
export function asFolderMoves(root: string, moves: Move[], files: string[]): Move[] {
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
