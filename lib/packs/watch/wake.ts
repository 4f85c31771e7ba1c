// The background half: it keeps looking, and ends either with a message that wakes the orchestrator or in silence.
import type { Config } from "../../config/config_schema.ts";
import type { Section } from "../../text/fit_context.ts";
import { takeLook, type Watching } from "./take_look.ts";
import { takeNews, type Watch } from "./watch_state.ts";

/** When an idle orchestrator is to be woken next: soon for news, else ever more rarely. */
export function wakeTime({ idleSince, wokenAt, quietWakes, panes, ended }: Watch, config: Config["watch"]): number {
  if (idleSince === 0 || (panes.length === 0 && !ended)) return Infinity;
  const hasNews = ended || panes.some(({ alert }) => alert);
  const pause = Math.min(
    config.wake_seconds * 2 ** (hasNews ? 0 : quietWakes),
    Math.max(config.max_wake_seconds, config.wake_seconds),
  );
  return Math.max(idleSince + config.idle_seconds * 1000, wokenAt + pause * 1000);
}

/**
 * Watches until the orchestrator has to be woken. The client kills a hook at its timeout and then ignores it, so this
 * wakes shortly before: the turn that follows ends in a Stop, which starts the next watcher.
 */
export async function watchUntilWake(
  watching: Watching,
  timeoutSeconds: number,
  { idle }: { idle: boolean },
): Promise<Section[] | undefined> {
  const { store, vault: { config: { watch: config }, say } } = watching;
  const [start, client, interval] = [Date.now(), Deno.ppid, config.interval_seconds * 1000];
  const deadline = performance.timeOrigin + timeoutSeconds * 1000 - Math.min(timeoutSeconds * 300, 30_000);
  store.update((watch) => Object.assign(watch, { watcher: Deno.pid }, idle && { idleSince: start }));
  await takeLook(watching);
  // A killed client cannot end its hooks. Its children get another parent.
  while (Deno.ppid === client) {
    const watch = store.read();
    if (watch.watcher !== Deno.pid) return undefined;

    if (watch.panes.length === 0 && (watch.ended ? watch.idleSince === 0 : !watch.awaited)) return undefined;

    const isDue = (watch: Watch) => Date.now() >= Math.min(wakeTime(watch, config), deadline);
    if (isDue(watch) || Date.now() - watch.lookedAt >= interval) await takeLook(watching);
    const message = store.update((watch) => {
      if (watch.watcher !== Deno.pid || !isDue(watch) || wakeTime(watch, config) === Infinity) return undefined;
      const news = takeNews(watch, say);
      Object.assign(watch, {
        wokenAt: Date.now(),
        idleSince: 0,
        quietWakes: news.length > 0 ? 0 : watch.quietWakes + 1,
      });
      const names = watch.panes.map(({ session, stalled }) =>
        stalled ? `${session} (${say("unchanged", "unverändert")})` : session
      ).join(", ");
      return news.length > 0 ? news : [{
        head: say(
          `Subagents still run: ${names}. Look after them if need be.`,
          `Es laufen noch Subagenten: ${names}. Sieh bei Bedarf nach ihnen.`,
        ),
      }];
    });
    if (message || Date.now() >= deadline) return message;
    await new Promise((resolve) => setTimeout(resolve, Math.min(interval / 4, 250)));
  }
  return undefined;
}
