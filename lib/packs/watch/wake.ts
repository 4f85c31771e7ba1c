// The watcher: a background hook that keeps polling, and either wakes the idle orchestrator or ends silently.
import type { Config } from "../../config/mod.ts";
import type { Reply } from "../../protocol/mod.ts";
import type { Section } from "../../text/mod.ts";
import { pollPanes, type WatchContext } from "./poll_panes.ts";
import { takeNews, type Watch } from "./watch_state.ts";

/** A watcher ends 30 s before its timeout, or 30% before it if that is less. */
const DEADLINE_MARGIN_MS = 30_000;
const DEADLINE_MARGIN_SHARE = 0.3;
/** The record is read more often than the panes, so that a watcher soon notices that a newer one has replaced it. */
const MAX_SLEEP_MS = 250;
const ROUNDS_PER_INTERVAL = 4;

/** When to wake an idle orchestrator next. News comes soon; without news, the pause doubles after each reminder. */
export function wakeTime(watch: Watch, config: Config["watch"]): number {
  if (!mayBeWoken(watch)) return Infinity;

  const hasNews = watch.ended || watch.panes.some((pane) => pane.alert);
  const doublings = hasNews ? 0 : watch.quietWakes;
  const longestPause = Math.max(config.max_wake_seconds, config.wake_seconds);
  const pauseSeconds = Math.min(config.wake_seconds * 2 ** doublings, longestPause);
  return Math.max(watch.idleSince + config.idle_seconds * 1000, watch.wokenAt + pauseSeconds * 1000);
}

/**
 * Polls until the orchestrator has to be woken. The client kills a hook at its timeout and ignores its reply, so the
 * watcher wakes the orchestrator shortly before that. The end of the resulting turn starts the next watcher.
 */
export async function watchUntilWake(
  context: WatchContext,
  { timeoutSeconds, isIdle }: { timeoutSeconds: number; isIdle: boolean },
): Promise<Reply> {
  const { store, vault, clock } = context;
  const client = Deno.ppid;
  const intervalMs = vault.config.watch.interval_seconds * 1000;
  const deadline = deadlineOf(timeoutSeconds);
  const isDue = (watch: Watch) => clock() >= Math.min(wakeTime(watch, vault.config.watch), deadline);

  store.update((watch) => {
    watch.watcher = Deno.pid;
    if (isIdle) watch.idleSince = clock();
  });
  let failures = await pollPanes(context);
  // Tracked separately, because a failed poll does not set `lookedAt` and must not be retried on every round.
  let triedAt = clock();

  // A killed client cannot end its hooks. The hook notices the kill because its parent process changes.
  while (Deno.ppid === client) {
    const watch = store.read();
    if (watch.watcher !== Deno.pid || !needsWatcher(watch)) break;

    if (isDue(watch) || clock() - Math.max(watch.lookedAt, triedAt) >= intervalMs) {
      failures = await pollPanes(context);
      triedAt = clock();
    }
    const message = store.update((latest) => {
      const wakes = latest.watcher === Deno.pid && mayBeWoken(latest) && isDue(latest);
      return wakes ? takeWakeMessage(latest, context) : undefined;
    });
    if (message) return { wake: [...message, ...failures.map((failure) => ({ head: failure }))] };

    if (clock() >= deadline) break;
    await sleep(Math.min(intervalMs / ROUNDS_PER_INTERVAL, MAX_SLEEP_MS));
  }
  return { notices: failures };
}

/** The client's timeout runs from the start of the process. */
function deadlineOf(timeoutSeconds: number): number {
  const timeoutMs = timeoutSeconds * 1000;
  return performance.timeOrigin + timeoutMs - Math.min(timeoutMs * DEADLINE_MARGIN_SHARE, DEADLINE_MARGIN_MS);
}

function mayBeWoken(watch: Watch): boolean {
  return watch.idleSince !== 0 && (watch.panes.length > 0 || watch.ended);
}

function needsWatcher(watch: Watch): boolean {
  if (watch.panes.length > 0) return true;
  // A busy orchestrator learns of the end with its next tool result, so only an idle one needs a watcher.
  if (watch.ended) return watch.idleSince !== 0;
  return watch.awaited;
}

/** Records a wake-up. Returns the news, or a reminder of the running subagents if there is none. */
function takeWakeMessage(watch: Watch, { vault, clock }: WatchContext): Section[] {
  const { messages } = vault;
  const news = takeNews(watch, messages);
  watch.wokenAt = clock();
  watch.idleSince = 0;
  watch.quietWakes = news.length > 0 ? 0 : watch.quietWakes + 1;
  if (news.length > 0) return news;

  const sessions = watch.panes.map(({ session, stalled }) => stalled ? messages.watch.unchanged(session) : session);
  return [{ head: messages.watch.stillRunning(sessions) }];
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
