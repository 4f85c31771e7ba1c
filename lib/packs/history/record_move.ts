import { changesOf } from "../../changes/change.ts";
import type { Ledger } from "../../changes/ledger.ts";
import { recordDifferences } from "../../changes/record_differences.ts";
import { scanVault } from "../../changes/scan.ts";
import type { Difference } from "../../changes/version.ts";
import { oneLine } from "../../text/one_line.ts";
import { foldersAbove, type Move, withFolders } from "../../vault/vault_path.ts";
import { entriesOfReference, findTurn } from "./select_entries.ts";

const MAX_WORDS_LENGTH = 80;

/**
 * Records what has changed since the ledger last looked, right after `mv` has written to `paths`. Within an agent's
 * call that is the call's. Else the move gets a turn of its own, which `undo` can take back, and which is given.
 */
export function recordMove(ledger: Ledger, words: string, paths: string[], now: number): number | undefined {
  const named = new Set(paths);
  const withParents = withFolders(paths);
  const isOfMove = ({ path }: Difference) =>
    withParents.has(path) || foldersAbove(path).some((part) => named.has(part));

  let turn: number | undefined;
  function addTurn(): number {
    turn = ledger.turns.add("move", now);
    ledger.turns.setWords(turn, oneLine(words, MAX_WORDS_LENGTH));
    return turn;
  }

  ledger.db.transaction(() => {
    const differences = scanVault(ledger, Infinity);
    const others = differences.filter((difference) => !isOfMove(difference));
    recordDifferences(ledger, others, { turn: () => ledger.turns.add("outside", now), now });
    recordDifferences(ledger, differences.filter(isOfMove), { turn: addTurn, now });
  });
  return turn;
}

/** The files that a turn, or one call of it, has moved. */
export function movesOfTurn(ledger: Ledger, name: string): Move[] {
  const changes = changesOf(entriesOfReference(ledger, findTurn(ledger, name)));
  return changes.flatMap(({ from, path }) => from === undefined ? [] : [{ from, to: path }]);
}
