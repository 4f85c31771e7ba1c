import type { Format } from "../../state/database.ts";
import { SESSIONS_TABLE } from "../../state/session_store.ts";
import type { Section } from "../../text/fit_context.ts";
import type { Say } from "../../vault/outgoing.ts";
import type { Server } from "./panes.ts";
import type { Tracked } from "./stalls.ts";

/** The watch's file. A released migration is never edited: a change is a new one. */
export const WATCH: Format = { file: "watch.db", migrations: [SESSIONS_TABLE] };

/** What is kept for one orchestrator. Times are in milliseconds. */
export interface Watch {
  /** The client's process, which stays when `/clear` gives the session another id. */
  client: number;
  /** The keys of the tmux sessions and panes that it started. */
  started: { server: Server; key: string; at: number }[];
  /** The panes in which an agent has been seen, and whether one may yet appear in another. */
  ran: string[];
  awaited: boolean;
  panes: Tracked[];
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
export function takeNews(watch: Watch, say: Say): Section[] {
  const alerts = watch.panes.filter(({ alert }) => alert).slice(0, ALERTS_AT_ONCE).flatMap((pane) => {
    const { alert = [] } = pane;
    pane.alert = undefined;
    return alert;
  });
  if (!watch.ended) return alerts;
  watch.ended = false;
  const head = say(
    "The last subagent has ended. Collect the results; no more reminders will come.",
    "Der letzte Subagent ist beendet. Sammle die Ergebnisse ein; es kommt keine Erinnerung mehr.",
  );
  return [{ head }];
}
