import type { Messages } from "../../messages/mod.ts";
import { type Format, SESSIONS_TABLE } from "../../state/mod.ts";
import type { Section } from "../../text/mod.ts";
import type { Server } from "./panes.ts";
import { alertsOf, type TrackedPane } from "./stalls.ts";

/** The watch's database. Never edit a released migration: add a new one. */
export const WATCH: Format = { file: "watch.db", migrations: [SESSIONS_TABLE] };

/** A tmux session or pane that an orchestrator started. */
export interface Started {
  server: Server;
  key: string;
  at: number;
}

/** The record of one orchestrator. It is stored as JSON, so do not rename fields. Times are in milliseconds. */
export interface Watch {
  /** The client's pid. It stays the same when the user clears the session and the session id changes. */
  client: number;
  started: Started[];
  /** The keys of the panes in which an agent has been seen. */
  ran: string[];
  /** Whether an agent may still start in a new pane. */
  awaited: boolean;
  panes: TrackedPane[];
  /** The time of the last poll in which nothing failed. */
  lookedAt: number;
  /** The last subagent has ended, and the orchestrator does not know yet. */
  ended: boolean;
  /** The tmux sessions whose stall the user has not been told of. */
  untold: string[];
  /** When the orchestrator became idle, or zero while it works. */
  idleSince: number;
  wokenAt: number;
  /** How often the orchestrator has been woken without news since the last stall. */
  quietWakes: number;
  /** The pid of the current watcher. An older watcher ends when it finds another pid here. */
  watcher: number;
}

/** The record of an orchestrator that has started nothing. */
export function freshWatch(): Watch {
  return {
    client: 0,
    started: [],
    ran: [],
    awaited: false,
    panes: [],
    lookedAt: 0,
    ended: false,
    untold: [],
    idleSince: 0,
    wokenAt: 0,
    quietWakes: 0,
    watcher: 0,
  };
}

/** Two alerts fill the context's budget. Further ones wait for the next message. */
const ALERTS_AT_ONCE = 2;

/** Returns the news that the orchestrator has not had yet, and removes it from the record. */
export function takeNews(watch: Watch, messages: Messages): Section[] {
  const alerting = watch.panes.filter((pane) => pane.alert).slice(0, ALERTS_AT_ONCE);
  const alerts = alertsOf(alerting);
  for (const pane of alerting) pane.alert = undefined;
  if (!watch.ended) return alerts;

  watch.ended = false;
  return [{ head: messages.watch.lastSubagentEnded }];
}
