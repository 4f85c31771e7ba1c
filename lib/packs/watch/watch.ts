import { type EventsOf, type HookCall, type HookOptions, type Reply, stateFolder } from "../../protocol/mod.ts";
import { openDatabase, sessionStore } from "../../state/mod.ts";
import { ownPane } from "./panes.ts";
import { describeFailedPoll, pollPanes, type WatchContext } from "./poll_panes.ts";
import { asTmuxCall, type FinishedCall } from "./tmux_call.ts";
import { watchUntilWake } from "./wake.ts";
import { freshWatch, type Started, takeNews, WATCH } from "./watch_state.ts";

type WatchEvent = EventsOf<"watch">;

const KEEP_RECORDS_MS = 7 * 24 * 60 * 60 * 1000;

/** Handles an event of an orchestrator. Stalls are reported at a prompt, after a tool call, or by waking it. */
export async function watch(call: HookCall<WatchEvent>): Promise<Reply> {
  const { vault, event, options, clock } = call;
  const state = stateFolder(options);
  const tmuxCall = asTmuxCall(event);
  const namesSessions = vault.config.watch.sessions.length > 0;

  const db = openDatabase(state, WATCH);
  try {
    const store = sessionStore(db, event.sessionId, freshWatch, clock);
    const context: WatchContext = { vault, store, ownPaneKey: ownPane(call.env), clock };
    // A cleared or forked session has a new id but the same client process, and inherits the old record.
    if (event.kind === "start") store.takeOver((other) => other.client === Deno.ppid);
    const notices = tmuxCall ? await recordStarted(context, tmuxCall) : [];

    const { started, panes, ended } = store.read();
    const hasWork = namesSessions || started.length > 0 || panes.length > 0 || ended;
    const reply = hasWork ? await answer(context, event, options) : {};
    return { ...reply, notices: [...new Set([...notices, ...reply.notices ?? []])] };
  } finally {
    db.close();
  }
}

/** Records the sessions and panes that a call started. Returns a notice if tmux failed. */
async function recordStarted({ vault, store, clock }: WatchContext, event: FinishedCall): Promise<string[]> {
  // The shell reader is heavy, and few calls need it.
  const { startedSessions } = await import("./started_sessions.ts");
  let made: Started[];
  try {
    made = await startedSessions(event, clock());
  } catch (error) {
    return [describeFailedPoll(error, vault.messages)];
  }

  store.update((watch) => {
    const byKey = new Map([...watch.started, ...made].map((entry) => [entry.key, entry]));
    watch.started = [...byKey.values()];
  });
  store.prune(clock() - KEEP_RECORDS_MS);
  return [];
}

async function answer(context: WatchContext, event: WatchEvent, options: HookOptions): Promise<Reply> {
  if (options.wakeSeconds) {
    return await watchUntilWake(context, { timeoutSeconds: options.wakeSeconds, isIdle: event.kind !== "afterTool" });
  }
  if (event.kind === "interrupt") {
    // The client starts no background hook on an interrupt, so only a running watcher can act on this.
    context.store.update((watch) => {
      watch.idleSince = context.clock();
    });
    return {};
  }
  // Ignore calls made by the client's built-in subagents: the orchestrator would not see the reply.
  if (event.fromSubagent) return {};
  return await tellWorkingOrchestrator(context, event);
}

async function tellWorkingOrchestrator(context: WatchContext, event: WatchEvent): Promise<Reply> {
  const { store, vault, clock } = context;
  const isPollDue = clock() - store.read().lookedAt >= vault.config.watch.interval_seconds * 1000;
  const notices = isPollDue || asTmuxCall(event) ? await pollPanes(context) : [];

  return store.update((watch) => {
    watch.idleSince = 0;
    if (event.kind === "prompt" && event.prompt.kind !== "machine") watch.quietWakes = 0;
    for (const session of watch.untold) notices.push(vault.messages.watch.stallNotice(session));
    watch.untold = [];
    return { context: takeNews(watch, vault.messages), notices };
  });
}
