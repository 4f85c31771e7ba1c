import { type Change, changesOf } from "../../changes/change.ts";
import type { Ledger } from "../../changes/ledger.ts";
import type { Reply } from "../../protocol/reply.ts";
import { bullets } from "../../text/fit_context.ts";

/** How many changes there are of each kind. */
export function countChanges(changes: Change[]): Record<Change["kind"], number> {
  const counts = { added: 0, changed: 0, removed: 0, moved: 0 };
  for (const change of changes) counts[change.kind]++;
  return counts;
}

/** One line for the user about a turn that changed files. Nothing if they have had it, and nothing is new. */
export function summarizeTurn(ledger: Ledger, id: number, vaultOption: string): string[] {
  const entries = ledger.journal.ofTurn(id).filter((entry) => entry.author !== "outside");
  const lastEntry = entries.at(-1)?.id ?? 0;
  if (lastEntry <= (ledger.turns.get(id)?.summarized ?? 0)) return [];
  ledger.turns.setSummarized(id, lastEntry);

  const changes = changesOf(entries.filter((entry) => !ledger.journal.isUndone(entry)));
  const say = ledger.vault.messages.history;
  const sure = changes.filter((change) => change.author !== "unsure");
  return [
    ...sure.length > 0 ? [say.turnSummary(id, say.counts(countChanges(sure)), vaultOption)] : [],
    ...changes.length > sure.length ? [say.unsureSummary(id, changes.length - sure.length, vaultOption)] : [],
  ];
}

/** Tells the agent, once, what has been taken back: what it knows of those files is out of date. */
export function tellOfUndos(ledger: Ledger, session: string): Reply {
  const say = ledger.vault.messages.history;
  const undos = ledger.db.transaction(() => ledger.turns.takeUntoldUndos(session));
  const changes = undos.flatMap((undo) => changesOf(ledger.journal.ofTurn(undo.id)));
  if (changes.length === 0) return {};
  const lines = changes.map((change) => say.undone[change.kind](change.path, change.from ?? ""));
  return { context: [{ head: say.wasUndone(changes.length), lines: bullets(lines) }] };
}
