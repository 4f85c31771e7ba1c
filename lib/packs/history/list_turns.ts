import { type Change, changesOf } from "../../changes/change.ts";
import type { Entry } from "../../changes/journal.ts";
import type { Ledger } from "../../changes/ledger.ts";
import type { Turn } from "../../changes/turns.ts";
import type { Messages } from "../../messages/en.ts";
import { localTime } from "../../system/local_date.ts";
import { someNames } from "../../text/some_names.ts";
import { entriesAt, entriesOfReference, findTurn, pathArgument } from "./select_entries.ts";
import { countChanges } from "./summaries.ts";

/** A turn with what changed in it. */
export interface ListedTurn {
  turn: Turn;
  changes: ListedChange[];
}

/** A change with what the lists say of it. */
export interface ListedChange extends Change {
  /** The calls that made it, as `undo` takes them. */
  calls: string[];
  isUndone: boolean;
}

/** What `changes` is asked for. */
interface TurnQuery {
  turn?: string;
  path?: string;
  limit: number;
}

/** The turns that fit a query, the newest first, and how many older ones the limit has cut off. */
export function listTurns(ledger: Ledger, query: TurnQuery): { turns: ListedTurn[]; older: number } {
  const named = query.turn === undefined ? undefined : findTurn(ledger, query.turn);
  const path = query.path === undefined ? undefined : pathArgument(ledger.vault, query.path);
  const turns: ListedTurn[] = [];
  let older = 0;
  for (const turn of named ? [named.turn] : ledger.turns.withEntries()) {
    const all = entriesOfReference(ledger, named ?? { turn });
    const entries = path === undefined ? all : entriesAt(all, path);
    if (entries.length === 0) continue;
    if (turns.length < query.limit) turns.push({ turn, changes: listChanges(ledger, turn, entries) });
    else older++;
  }
  return { turns, older };
}

function listChanges(ledger: Ledger, turn: Turn, entries: Entry[]): ListedChange[] {
  const names = new Map(ledger.calls.ofTurn(turn.id).map((call) => [call.id, `${turn.id}.${call.number}`]));
  const changes = changesOf(entries).map((change) => {
    const calls = change.author === "outside" ? [] : change.entries.flatMap(({ call }) => names.get(call ?? 0) ?? []);
    const isUndone = change.entries.every((entry) => ledger.journal.isUndone(entry));
    return { ...change, calls: [...new Set(calls)], isUndone };
  });
  return changes.sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
}

/** A turn's number, time and what it was about. */
export function turnTitle(turn: Turn, messages: Messages): string {
  const say = messages.history;
  return say.turnTitle(turn.id, localTime(new Date(turn.at)), say.labels[turn.kind](turn.words));
}

/** What changed in a turn, in numbers. */
export function turnCounts({ turn, changes }: ListedTurn, messages: Messages): string {
  const say = messages.history;
  const own = turn.kind === "outside" || turn.kind === "move"
    ? changes
    : changes.filter((change) => change.author !== "outside");
  const parts = own.length > 0 ? [say.counts(countChanges(own))] : [];
  if (own.length < changes.length) parts.push(say.fromOutside(changes.length - own.length));
  if (own.length > 0 && own.every((change) => change.isUndone)) parts.push(say.marks.undone);
  return parts.join("; ") || say.onlyFolders;
}

/** What there is to know of a change beside its kind and path. */
export function changeMarks(change: ListedChange, messages: Messages): string[] {
  const say = messages.history;
  const marks: string[] = [];
  if (change.calls.length > 0) marks.push(say.marks.call(someNames(change.calls)));
  if (change.author === "outside" || change.author === "unsure") marks.push(say.marks[change.author]);
  if (change.overwritten) marks.push(say.marks.overwrote);
  if (change.isUndone) marks.push(say.marks.undone);
  const lost = change.kind === "moved" ? change.overwritten : change.before;
  if (lost?.notKept) marks.push(say.notKept[lost.notKept]);
  return marks;
}
