import type { HookEvent } from "../protocol/event.ts";
import type { HookName } from "../protocol/manifest.ts";
import type { RecordedCall } from "./calls.ts";
import type { Ledger } from "./ledger.ts";
import { observeEnd, observeStart } from "./observe_call.ts";
import { pruneByAge } from "./prune.ts";
import type { Reach } from "./reach.ts";
import { recordDifferences } from "./record_differences.ts";
import { scanVault } from "./scan.ts";
import { settleCalls } from "./settle_calls.ts";
import { readPendingFiles } from "./snapshot.ts";

/** Each event's hook has at least twice this long. */
const READING_TIME_MS = 12_000;

/**
 * Does the ledger's part of an event, for any hook that asks. `reach` is that of the event's tool call. After a call,
 * gives its record.
 */
export function observe(
  ledger: Ledger,
  event: HookEvent,
  asker: { hook: HookName; now: number; reach?: Reach },
): RecordedCall | undefined {
  const { hook, now, reach } = asker;
  const deadline = now + READING_TIME_MS;
  if (!("call" in event)) {
    settleCalls(ledger, event, now, deadline);
    if (event.kind === "start") {
      pruneByAge(ledger, now);
      takeStock(ledger, deadline);
    }
    return undefined;
  }

  if (!reach) return undefined;
  if (event.kind !== "beforeTool") return observeEnd(ledger, event, { hook, reach, now, deadline });
  if (!reach.isEdit) takeStock(ledger, deadline);
  observeStart(ledger, event, { hook, reach, now, deadline });
  return undefined;
}

/** Does or finishes the first snapshot, as far as time allows. Install has usually done it all. */
function takeStock(ledger: Ledger, deadline: number): void {
  if (ledger.states.fact("scanned") === undefined) {
    ledger.db.transaction(() => ledger.states.fact("scanned") ?? scanVault(ledger, deadline));
  }
  readPendingFiles(ledger, { deadline });
}

/** Brings the ledger up to date for a command. What has changed since the last hook gets a turn of its own. */
export function observeNow(ledger: Ledger, now: number): void {
  ledger.db.transaction(() => {
    recordDifferences(ledger, scanVault(ledger, Infinity), { turn: () => ledger.turns.add("outside", now), now });
  });
}
