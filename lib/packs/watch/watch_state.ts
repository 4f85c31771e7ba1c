import type { Messages } from "../../messages/mod.ts";
import { type Format, SESSIONS_TABLE } from "../../state/mod.ts";
import type { Section } from "../../text/mod.ts";
import type { Server } from "./panes.ts";
import { alertsOf, type TrackedPane } from "./stalls.ts";

/** The watch's file. A released migration is never edited: a change is a new one. */
export const WATCH: Format = { file: "watch.db", migrations: [SESSIONS_TABLE] };

/** A tmux session or pane that an orchestrator started, by its key, and when. */
export interface Started {
  server: Server;
  key: string;
  at: number;
}

/** What is kept for one orchestrator. It is stored as JSON, under these names. Times are in milliseconds. */
export interface Watch {
  /** The client's process, which stays when the user clears the session and it gets another id. */
  client: number;
  started: Started[];
  /** The keys of the panes in which an agent has been seen. */
  ran: string[];
  /** An agent may yet appear in another pane. */
  awaited: boolean;
  panes: TrackedPane[];
  /** The time of the last look at which nothing failed. */
  lookedAt: number;
  /** The last subagent has ended, and the orchestrator does not know yet. */
  ended: boolean;
  /** The sessions whose stall the user has not heard of. */
  untold: string[];
  /** Zero while it works. */
  idleSince: number;
  wokenAt: number;
  /** How often it has been woken since the last stall. */
  quietWakes: number;
  /** The process that watches in the background. An older one that finds another here ends. */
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

/** Takes the news that the orchestrator has not had yet out of its record. */
export function takeNews(watch: Watch, messages: Messages): Section[] {
  const alerting = watch.panes.filter((pane) => pane.alert).slice(0, ALERTS_AT_ONCE);
  const alerts = alertsOf(alerting);
  for (const pane of alerting) pane.alert = undefined;
  if (!watch.ended) return alerts;

  watch.ended = false;
  return [{ head: messages.watch.lastSubagentEnded }];
}
