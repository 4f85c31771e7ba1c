import { type Messages, reasonOf } from "../../messages/mod.ts";
import type { SessionStore } from "../../state/mod.ts";
import { matchGlobs } from "../../system/mod.ts";
import type { Vault } from "../../vault/mod.ts";
import { capturePanes, listPanes, type Pane, type SeenPane, type Server } from "./panes.ts";
import { track, type TrackedPane } from "./stalls.ts";
import type { Started, Watch } from "./watch_state.ts";

/** An orchestrator's watch. */
export interface WatchContext {
  vault: Vault;
  store: SessionStore<Watch>;
  /** The key of the orchestrator's own pane. */
  ownPaneKey: string;
  /** The time in milliseconds. A watch lasts up to an hour, so the time of its event will not do. */
  clock: () => number;
}

/** What a look found. */
interface Findings {
  seen: SeenPane[];
  /** The keys of what the orchestrator started and is surely gone. */
  gone: string[];
  /** What tmux and ps threw. If there is any, a pane that was not seen may still be there. */
  failures: unknown[];
}

/** For so many intervals after a pane was made, an agent may yet appear in it. */
const START_UP_INTERVALS = 20;
/** Another session's record counts as that of a living orchestrator for so long. */
const RECENT_RECORD_MS = 10 * 60 * 1000;

/** The server that the config names, or else the usual one. */
export function configuredServer(vault: Vault): Server {
  const { socket } = vault.config.watch;
  return socket ? ["-L", socket] : [];
}

/**
 * Looks at the panes that the orchestrator started or the config names, and at no others, and records what it sees.
 * Gives a notice for each thing that it could not look at.
 */
export async function takeLook(context: WatchContext): Promise<string[]> {
  const { vault, store } = context;
  const { started } = store.read();
  const findings = await lookAtPanes(context, started);
  store.update((watch) => record(watch, findings, started, context));

  const notices = findings.failures.map((error) => describeFailedLook(error, vault.messages));
  return [...new Set(notices)];
}

/** What is said of a tmux or ps that failed. */
export function describeFailedLook(error: unknown, messages: Messages): string {
  return messages.watch.couldNotLook(reasonOf(error, messages));
}

async function lookAtPanes(context: WatchContext, started: Started[]): Promise<Findings> {
  const { skip, agents } = context.vault.config.watch;
  const failures: unknown[] = [];
  function noteFailure(error: unknown): undefined {
    failures.push(error);
  }

  const panes = await namedPanes(context).catch(noteFailure) ?? [];
  const gone: string[] = [];
  for (const entries of Map.groupBy(started, (entry) => entry.server.join()).values()) {
    const onServer = await listPanes(entries[0].server).catch(noteFailure);
    if (!onServer) continue;
    panes.push(...onServer.filter((pane) => startOf(pane, started)));
    for (const entry of entries) {
      if (!onServer.some((pane) => startOf(pane, started) === entry)) gone.push(entry.key);
    }
  }

  const isSkipped = matchGlobs(skip);
  const watched = panes.filter((pane) => pane.key !== context.ownPaneKey && !isSkipped(pane.session));
  const seen = await capturePanes(watched, agents).catch(noteFailure) ?? [];
  return { seen, gone, failures };
}

async function namedPanes(context: WatchContext): Promise<Pane[]> {
  const { sessions } = context.vault.config.watch;
  if (sessions.length === 0 || isWatchedItself(context)) return [];

  const isNamed = matchGlobs(sessions);
  const panes = await listPanes(configuredServer(context.vault));
  return panes.filter((pane) => isNamed(pane.session));
}

/** Subagents in this vault run these hooks too, and must not take each other for their subagents. */
function isWatchedItself({ store, ownPaneKey, clock }: WatchContext): boolean {
  if (store.read().panes.length > 0) return false;
  const others = store.others(clock() - RECENT_RECORD_MS);
  return others.some((other) => other.panes.some((pane) => pane.key === ownPaneKey));
}

function startOf(pane: Pane, started: Started[]): Started | undefined {
  return started.find(({ key }) => key === pane.key || key === pane.sessionKey);
}

function record(watch: Watch, findings: Findings, started: Started[], context: WatchContext): void {
  const { config, messages } = context.vault;
  const { seen, gone, failures } = findings;
  const now = context.clock();
  const intervalMs = config.watch.interval_seconds * 1000;
  const isComplete = failures.length === 0;
  // What a failed look did not see stays as it was. Taking it for ended would tell the orchestrator that all is done.
  const wasMissed = (key: string) => !isComplete && !seen.some((pane) => pane.key === key);

  watch.client = Deno.ppid;
  if (isComplete) watch.lookedAt = now;
  watch.started = watch.started.filter((entry) => !gone.includes(entry.key));

  const missedPanes = watch.panes.filter((pane) => wasMissed(pane.key));
  replacePanes(watch, [...track(watch.panes, seen, now, intervalMs, messages), ...missedPanes]);

  const haveRun = seen.filter((pane) => pane.text !== undefined || watch.ran.includes(pane.key));
  watch.ran = [...haveRun.map((pane) => pane.key), ...watch.ran.filter(wasMissed)];

  function mayYetStart(pane: Pane): boolean {
    const age = now - (startOf(pane, started)?.at ?? pane.createdAt);
    return !watch.ran.includes(pane.key) && age < START_UP_INTERVALS * intervalMs;
  }
  watch.awaited = seen.some(mayYetStart) || (!isComplete && watch.awaited);
}

/** Puts in the panes as they are, and notes what is news against those that were. */
function replacePanes(watch: Watch, panes: TrackedPane[]): void {
  const stalledBefore = watch.panes.filter((pane) => pane.stalled).map((pane) => pane.key);
  const newStalls = panes.filter((pane) => pane.stalled && !stalledBefore.includes(pane.key));

  watch.ended = panes.length === 0 && (watch.ended || watch.panes.length > 0);
  watch.untold = [...new Set([...watch.untold, ...newStalls.map((pane) => pane.session)])];
  if (newStalls.length > 0 || panes.length === 0) watch.quietWakes = 0;
  watch.panes = panes;
}
