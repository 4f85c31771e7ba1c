import type { HookEvent } from "../protocol/event.ts";
import type { RecordedCall } from "./calls.ts";
import type { Ledger } from "./ledger.ts";
import { mayStillRun, recordDifferences } from "./record_differences.ts";
import { scanFiles, scanVault } from "./scan.ts";

/**
 * At a boundary of a turn, looks at what the session's calls that never ended may have done: refused ones, those that
 * were cut off, and those in the background. Without any, it costs no scan.
 */
export function settleCalls(ledger: Ledger, event: HookEvent, now: number, deadline: number): void {
  const ownCalls = () => ledger.calls.running().filter((call) => call.session === event.sessionId);
  if (ownCalls().length === 0) return;

  ledger.db.transaction(() => {
    // Another hook may have settled them while this one waited.
    const calls = ownCalls();
    const differences = calls.every((call) => call.isEdit)
      ? scanFiles(ledger, calls.flatMap((call) => call.named))
      : scanVault(ledger, deadline);
    // Reckoned from the calls' start, so that the changes of one that ran very long are not taken for the user's.
    const since = Math.min(now, ...calls.map((call) => call.openedAt ?? now));
    recordDifferences(ledger, differences, { turn: () => calls[0].turn, now: since });

    for (const call of ownCalls().filter((call) => isOver(call, event) || !mayStillRun(call, now))) {
      ledger.calls.save({ ...call, state: call.state === "background" ? "done" : "abandoned" });
    }
  });
}

/** A command in the background outlasts its turn, and so may the calls of a subagent. */
function isOver(call: RecordedCall, event: HookEvent): boolean {
  if (call.state === "open" && !call.fromSubagent) return true;
  return event.kind === "end" || (event.kind === "stop" && !event.hasBackgroundWork);
}
