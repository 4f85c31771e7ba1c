import type { SessionStore } from "../../state/session_store.ts";
import { matchGlobs } from "../../system/match_globs.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { listPanes, look, type Pane, type Server } from "./panes.ts";
import { track } from "./stalls.ts";
import type { Watch } from "./watch_state.ts";

/** An orchestrator's watch. */
export interface Watching {
  vault: Vault;
  store: SessionStore<Watch>;
  /** The key of its own pane. */
  own: string;
}

/** For so many intervals after a pane was made, an agent may yet appear in it. */
const START_UP = 20;

/** The server that the config names, or else the usual one. */
export function configuredServer({ config: { watch } }: Vault): Server {
  return watch.socket ? ["-L", watch.socket] : [];
}

/** Looks at the panes that the orchestrator started or the config names, and at no others. */
export async function takeLook({ vault, store, own }: Watching): Promise<void> {
  const { sessions, skip, agents, interval_seconds } = vault.config.watch;
  const { started, panes: known } = store.read();
  // Subagents in this vault run these hooks too, and must not take each other for their subagents.
  const isSubagent = known.length === 0 &&
    store.others(Date.now() - 600_000).some(({ panes }) => panes.some(({ key }) => key === own));
  const named = sessions.length > 0 && !isSubagent
    ? (await listPanes(configuredServer(vault))).filter(({ session }) => matchGlobs(sessions)(session))
    : [];
  const servers = new Map(started.map(({ server }) => [server.join(), server]));
  const startOf = (pane: Pane) => started.find(({ key }) => key === pane.key || key === pane.sessionKey);
  const ours = (await Promise.all([...servers.values()].map(listPanes))).flat().filter(startOf);
  const seen = await look(
    [...named, ...ours].filter(({ key, session }) => key !== own && !matchGlobs(skip)(session)),
    agents,
  );

  const gone = started.filter((entry) => !ours.some((pane) => startOf(pane) === entry)).map(({ key }) => key);
  store.update((watch) => {
    const [before, now, interval] = [watch.panes, Date.now(), interval_seconds * 1000];
    watch.client = Deno.ppid;
    watch.lookedAt = now;
    watch.panes = track(before, seen, now, interval, vault.say);
    watch.started = watch.started.filter(({ key }) => !gone.includes(key));
    watch.ran = seen.filter(({ key, text }) => text !== undefined || watch.ran.includes(key)).map(({ key }) => key);
    watch.awaited = seen.some((pane) =>
      !watch.ran.includes(pane.key) && now - (startOf(pane)?.at ?? pane.createdAt) < START_UP * interval
    );
    watch.ended = watch.panes.length === 0 && (watch.ended || before.length > 0);
    const fresh = watch.panes.filter(({ key, stalled }) =>
      stalled && !before.some((pane) => pane.key === key && pane.stalled)
    );
    watch.untold = [...new Set([...watch.untold, ...fresh.map(({ session }) => session)])];
    if (fresh.length > 0 || watch.panes.length === 0) watch.quietWakes = 0;
  });
}
