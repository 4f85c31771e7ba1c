import { type HookEvent, toolInput } from "../../protocol/event.ts";
import { promptKind } from "../../protocol/prompt_kind.ts";
import type { Reply } from "../../protocol/reply.ts";
import { openDatabase } from "../../state/database.ts";
import { sessionStore } from "../../state/session_store.ts";
import { statOf } from "../../system/files.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { ownPane } from "./panes.ts";
import { takeLook, type Watching } from "./take_look.ts";
import { watchUntilWake } from "./wake.ts";
import { freshWatch, takeNews, WATCH } from "./watch_state.ts";

/** Options of {@link watch}. */
export interface WatchOptions {
  state: string;
  /** The hook's timeout in seconds, if it runs in the background and may wake the agent. */
  wake?: string;
  env: (name: string) => string | undefined;
}

/** Follows the subagents of one orchestrator, and hands it their stalls at a prompt, after a tool, or by waking it. */
export async function watch(vault: Vault, event: HookEvent, { state, wake, env }: WatchOptions): Promise<Reply> {
  const { sessions } = vault.config.watch;
  const runsTmux = event.tool_name === "Bash" && toolInput(event, "command").includes("tmux");
  if (!runsTmux && sessions.length === 0 && !statOf(`${state}/${WATCH.file}`)) return {};
  const db = openDatabase(state, WATCH, { mode: "create" });
  try {
    const store = sessionStore(db, event.session_id, freshWatch);
    const watching = { vault, store, own: ownPane(env) };
    if (event.hook_event_name === "SessionStart") store.takeOver(({ client }) => client === Deno.ppid);
    if (runsTmux) {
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
      return { wake: await watchUntilWake(watching, Number(wake), { idle: event.hook_event_name !== "PostToolUse" }) };
    }
    if (event.hook_event_name === "Interrupt") {
      // The client runs no hook in the background here, so this can only tell a watcher that is there already.
      store.update((watch) => watch.idleSince = Date.now());
      return {};
    }
    // A call from inside a subagent of the client's own is not the orchestrator's.
    return event.agent_id ? {} : await whileWorking(watching, event, runsTmux);
  } finally {
    db.close();
  }
}

async function whileWorking(watching: Watching, event: HookEvent, lookNow: boolean): Promise<Reply> {
  const { store, vault: { config, say } } = watching;
  if (lookNow || Date.now() - store.read().lookedAt >= config.watch.interval_seconds * 1000) await takeLook(watching);
  return store.update((watch) => {
    watch.idleSince = 0;
    if (event.prompt && promptKind(event.prompt) !== "machine") watch.quietWakes = 0;
    const untold = watch.untold.splice(0).join(", ");
    const notice = say(
      `The agent in tmux session ${untold} has stalled.`,
      `Der Agent in der tmux-Session ${untold} steht still.`,
    );
    return { context: takeNews(watch, say), notices: untold ? [notice] : [] };
  });
}
