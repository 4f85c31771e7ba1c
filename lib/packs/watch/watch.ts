import type { HookEvent } from "../../protocol/event.ts";
import { stateFolder } from "../../protocol/hook_options.ts";
import type { Reply } from "../../protocol/reply.ts";
import type { HookCall } from "../../protocol/run_hook.ts";
import { openDatabase } from "../../state/database.ts";
import { sessionStore } from "../../state/session_store.ts";
import { statOf } from "../../vault/outgoing.ts";
import { ownPane } from "./panes.ts";
import { takeLook, type Watching } from "./take_look.ts";
import { watchUntilWake } from "./wake.ts";
import { freshWatch, takeNews, WATCH } from "./watch_state.ts";

/** Follows the subagents of one orchestrator, and hands it their stalls at a prompt, after a tool, or by waking it. */
export async function watch({ vault, event, options, env }: HookCall): Promise<Reply> {
  const state = stateFolder(options);
  const wake = options.wakeSeconds;
  const { sessions } = vault.config.watch;
  const runsTmux = "call" in event && event.call.kind === "shell" && event.call.dialect === "bash" &&
    event.call.line.includes("tmux");
  if (!runsTmux && sessions.length === 0 && !statOf(`${state}/${WATCH.file}`)) return {};
  const db = openDatabase(state, WATCH);
  try {
    const store = sessionStore(db, event.sessionId, freshWatch);
    const watching = { vault, store, own: ownPane(env) };
    if (event.kind === "start") store.takeOver(({ client }) => client === Deno.ppid);
    if (runsTmux && event.kind !== "beforeTool") {
      const made = await (await import("./started_sessions.ts")).startedSessions(event, Date.now());
      store.update((watch) =>
        watch.started = [
          ...new Map([...watch.started, ...made].map((entry) => [entry.key, entry])).values(),
        ]
      );
      store.prune(Date.now() - 7 * 86_400_000);
    }
    const { started, panes, ended } = store.read();
    if (started.length + panes.length + sessions.length === 0 && !ended) return {};
    if (wake) {
      return { wake: await watchUntilWake(watching, wake, { idle: event.kind !== "afterTool" }) };
    }
    if (event.kind === "interrupt") {
      // The client runs no hook in the background here, so this can only tell a watcher that is there already.
      store.update((watch) => watch.idleSince = Date.now());
      return {};
    }
    // A call from inside a subagent of the client's own is not the orchestrator's.
    return event.fromSubagent ? {} : await whileWorking(watching, event, runsTmux);
  } finally {
    db.close();
  }
}

async function whileWorking(watching: Watching, event: HookEvent, lookNow: boolean): Promise<Reply> {
  const { store, vault: { config, say } } = watching;
  if (lookNow || Date.now() - store.read().lookedAt >= config.watch.interval_seconds * 1000) await takeLook(watching);
  return store.update((watch) => {
    watch.idleSince = 0;
    if (event.kind === "prompt" && event.prompt.kind !== "machine") watch.quietWakes = 0;
    const untold = watch.untold.splice(0).join(", ");
    const notice = say(
      `The agent in tmux session ${untold} has stalled.`,
      `Der Agent in der tmux-Session ${untold} steht still.`,
    );
    return { context: takeNews(watch, say), notices: untold ? [notice] : [] };
  });
}
