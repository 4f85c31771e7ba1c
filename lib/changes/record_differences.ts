import { attribute, type EndedCall } from "./attribute.ts";
import type { RecordedCall } from "./calls.ts";
import type { Ledger } from "./ledger.ts";
import type { Difference } from "./version.ts";

/** When differences were found. */
interface Occasion {
  /** Gives the turn for those that belong to no call. It is asked only if there are any. */
  turn: () => number;
  now: number;
  ended?: EndedCall;
}

/** A client ends a command after ten minutes. A call that is open for longer belongs to a session that was killed. */
const MAX_OPEN_MS = 10 * 60_000;
const MAX_BACKGROUND_MS = 6 * 3_600_000;

/** Puts differences into the journal, each with its author. */
export function recordDifferences(ledger: Ledger, differences: Difference[], { turn, now, ended }: Occasion): void {
  if (differences.length === 0) return;
  const running = ledger.calls.running().filter((call) => call.id !== ended?.call.id && mayStillRun(call, now));
  markContested(ledger, ended ? [...running, ended.call] : running);

  let ownTurn: number | undefined;
  for (const difference of differences) {
    const { author, call } = attribute(difference, running, ended);
    if (!call) ownTurn ??= turn();
    ledger.journal.add({ ...difference, author, call: call?.id, turn: call?.turn ?? ownTurn ?? 0 });
  }
}

/** Whether a call that has not ended is young enough to be running. */
export function mayStillRun(call: RecordedCall, now: number): boolean {
  return now - (call.openedAt ?? 0) < (call.state === "background" ? MAX_BACKGROUND_MS : MAX_OPEN_MS);
}

/** Nothing on the disk tells whose a change is, if commands of two sessions run at once. */
function markContested(ledger: Ledger, calls: RecordedCall[]): void {
  const commands = calls.filter((call) => !call.isEdit);
  if (new Set(commands.map((call) => call.session)).size < 2) return;
  for (const call of commands) {
    call.isContested = true;
    ledger.calls.save(call);
  }
}
