// The background half: it keeps looking, and ends either with a message that wakes the orchestrator or in silence.
import type { Config } from "../../config/mod.ts";
import type { Reply } from "../../protocol/mod.ts";
import type { Section } from "../../text/mod.ts";
import { takeLook, type WatchContext } from "./take_look.ts";
import { takeNews, type Watch } from "./watch_state.ts";

/** A watcher ends this long before its timeout, or this share of a short one. */
const DEADLINE_MARGIN_MS = 30_000;
const DEADLINE_MARGIN_SHARE = 0.3;
/** The record is read more often than the panes, so that a watcher that was replaced ends soon. */
const MAX_POLL_MS = 250;
const POLLS_PER_INTERVAL = 4;

/** When an idle orchestrator is to be woken next: soon for news, else ever more rarely. */
export function wakeTime(watch: Watch, config: Config["watch"]): number {
  if (!mayBeWoken(watch)) return Infinity;

  const hasNews = watch.ended || watch.panes.some((pane) => pane.alert);
  const doublings = hasNews ? 0 : watch.quietWakes;
  const longestPause = Math.max(config.max_wake_seconds, config.wake_seconds);
  const pauseSeconds = Math.min(config.wake_seconds * 2 ** doublings, longestPause);
  return Math.max(watch.idleSince + config.idle_seconds * 1000, watch.wokenAt + pauseSeconds * 1000);
}

/**
 * Watches until the orchestrator has to be woken. The client kills a hook at its timeout and then ignores it, so this
 * wakes shortly before: the turn that follows comes to a stop, which starts the next watcher.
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
  let failures = await takeLook(context);
  // A failed look leaves `lookedAt` alone, and must not be repeated at every poll.
  let triedAt = clock();

  // A killed client cannot end its hooks. Its children get another parent.
  while (Deno.ppid === client) {
    const watch = store.read();
    if (watch.watcher !== Deno.pid || !needsWatcher(watch)) break;

    if (isDue(watch) || clock() - Math.max(watch.lookedAt, triedAt) >= intervalMs) {
      failures = await takeLook(context);
      triedAt = clock();
    }
    const message = store.update((latest) => {
      const wakes = latest.watcher === Deno.pid && mayBeWoken(latest) && isDue(latest);
      return wakes ? takeWakeMessage(latest, context) : undefined;
    });
    if (message) return { wake: [...message, ...failures.map((failure) => ({ head: failure }))] };

    if (clock() >= deadline) break;
    await sleep(Math.min(intervalMs / POLLS_PER_INTERVAL, MAX_POLL_MS));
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
  // An orchestrator that works hears of the end with its next tool result.
  if (watch.ended) return watch.idleSince !== 0;
  return watch.awaited;
}

/** Records a wake-up, and gives the news or else a reminder. */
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

/** Waits for so many milliseconds. */
export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
