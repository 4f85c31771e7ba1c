import type { Entry } from "../../../changes/journal.ts";
import type { Ledger } from "../../../changes/ledger.ts";
import { memoize } from "../../../links/memoize.ts";
import { entriesAt, entriesOfReference, findTurn, pathArgument } from "../select_entries.ts";

/** What a person asks `undo` for. With nothing, it is the latest turn of the agent, or `mv`, that still stands. */
export interface UndoRequest {
  /** A turn, or a call as `12.3`. */
  turn?: string;
  /** A turn, and all of the agent's after it. */
  since?: string;
  path?: string;
  /** Also what may have been the user's or another session's. */
  unsure?: boolean;
}

/** The entries that an undo is to take back, in the order in which they happened. */
export interface UndoSelection {
  entries: Entry[];
  /** Those that it leaves, because it is unsure whose they are. */
  doubtful: Entry[];
}

/** Picks the entries for a request. What came from outside is never among them, but for a `mv` by hand. */
export function selectForUndo(ledger: Ledger, request: UndoRequest): UndoSelection {
  const path = request.path === undefined ? undefined : pathArgument(ledger.vault, request.path);
  const kindOf = memoize((turn: number) => ledger.turns.get(turn)?.kind);
  const isOfMove = (entry: Entry) => request.since === undefined && kindOf(entry.turn) === "move";
  function standing(entries: Entry[]): Entry[] {
    const wanted = path === undefined ? entries : entriesAt(entries, path);
    return wanted.filter((entry) => (entry.author !== "outside" || isOfMove(entry)) && !ledger.journal.isUndone(entry));
  }

  const entries = request.turn ?? request.since
    ? standing(namedEntries(ledger, request))
    : latestTurn(ledger, standing);
  if (request.unsure) return { entries, doubtful: [] };
  return {
    entries: entries.filter((entry) => entry.author !== "unsure"),
    doubtful: entries.filter((entry) => entry.author === "unsure"),
  };
}

function namedEntries(ledger: Ledger, request: UndoRequest): Entry[] {
  const reference = findTurn(ledger, request.turn ?? request.since ?? "");
  if (request.since === undefined) return entriesOfReference(ledger, reference);

  const isFromThen = (entry: Entry) =>
    entry.turn > reference.turn.id ||
    (entry.turn === reference.turn.id && (entry.call ?? 0) >= (reference.call?.id ?? 0));
  return ledger.journal.all().filter((entry) => entry.author !== "undo" && isFromThen(entry));
}

function latestTurn(ledger: Ledger, standing: (entries: Entry[]) => Entry[]): Entry[] {
  for (const turn of ledger.turns.withEntries().filter(({ kind }) => kind === "agent" || kind === "move")) {
    const all = ledger.journal.ofTurn(turn.id);
    const entries = standing(all);
    // What an earlier undo of the turn left as unsure does not keep the next undo from going further back.
    const wasUndone = all.some((entry) => ledger.journal.isUndone(entry));
    if (entries.some((entry) => entry.author !== "unsure" || !wasUndone)) return entries;
  }
  return [];
}
