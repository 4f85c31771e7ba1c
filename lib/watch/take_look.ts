import type { SessionStore } from "../state/session_store.ts";
import { matchGlobs } from "../vault/match_globs.ts";
import type { Vault } from "../vault/open_vault.ts";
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

/** The server that the config names, or else the usual one. */
export function configuredServer({ config: { watch } }: Vault): Server {
  return watch.socket ? ["-L", watch.socket] : [];
}

/** Looks at the panes of the sessions that the orchestrator started or the config names, and at no others. */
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
  const isOf = (pane: Pane, { server, session, createdAt }: Watch["started"][number]) =>
    pane.server.join() === server.join() && pane.session === session && pane.createdAt === createdAt;
  const ours = (await Promise.all([...servers.values()].map(listPanes))).flat().filter((pane) =>
    started.some((entry) => isOf(pane, entry))
  );
  const seen = await look(
    [...named, ...ours].filter(({ key, session }) => key !== own && !matchGlobs(skip)(session)),
    agents,
  );

  const gone = started.filter((entry) => !ours.some((pane) => isOf(pane, entry))).map((entry) => JSON.stringify(entry));
  store.update((watch) => {
    const before = watch.panes;
    watch.lookedAt = Date.now();
    watch.panes = track(before, seen, watch.lookedAt, interval_seconds * 1000, vault.say);
    watch.started = watch.started.filter((entry) => !gone.includes(JSON.stringify(entry)));
    watch.ended = watch.panes.length === 0 && (watch.ended || before.length > 0);
    const fresh = watch.panes.filter(({ key, stalled }) =>
      stalled && !before.some((pane) => pane.key === key && pane.stalled)
    );
    watch.untold = [...new Set([...watch.untold, ...fresh.map(({ session }) => session)])];
    if (fresh.length > 0 || watch.panes.length === 0) watch.quietWakes = 0;
  });
}
