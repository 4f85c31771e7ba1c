import { type Format, SESSIONS_TABLE } from "../../state/mod.ts";
import type { StatusEntry } from "./git.ts";

/** The workflow's file. A released migration is never edited: a change is a new one. */
export const WORKFLOW: Format = {
  file: "workflow.db",
  migrations: [`
    ${SESSIONS_TABLE}
    CREATE TABLE baselines (session TEXT PRIMARY KEY, faults TEXT NOT NULL, at INTEGER NOT NULL);
    CREATE TABLE prompts (
      id INTEGER PRIMARY KEY,
      session TEXT NOT NULL,
      kind TEXT NOT NULL,       -- request or command
      text TEXT,                -- only until its suggestions have been worked out
      suggested TEXT NOT NULL,  -- names of skills, as JSON
      used TEXT NOT NULL
    );
    CREATE INDEX prompts_by_session ON prompts (session);
    CREATE INDEX prompts_unsettled ON prompts (id) WHERE text IS NOT NULL;
    CREATE TABLE fired (kind TEXT, name TEXT, count INTEGER NOT NULL, PRIMARY KEY (kind, name));
  `],
};

/** A file that the session changed. */
export interface SessionFile {
  /** The file's size and time as the session left it, or "" if it removed it. */
  stamp: string;
  digest?: string;
  /** Where it was when the session began, if the session has moved it. */
  movedFrom?: string;
  /** It may hold someone else's uncommitted work. */
  shared: boolean;
  /** The session's own command staged it. */
  staged: boolean;
  /** Autosave has dealt with it. */
  saved: boolean;
}

/** Something to do before stopping. */
export interface Task {
  id: string;
  text: string;
  openedAt: number;
  /** It closes when these files exist. */
  files?: string[];
}

/**
 * What the workflow keeps of a session, as JSON, so a field is never renamed. Maps are lists of pairs, since a path can
 * be any key, `__proto__` too.
 */
export interface Session {
  changes: [path: string, file: SessionFile][];
  /** For the calls under way, what was uncommitted at their start. */
  statusBefore: [call: string, entries: StatusEntry[]][];
  /** The user's uncommitted contents that the session's calls have moved or replaced, and may bring back. */
  userDigests: string[];
  /** The history's last entry from a command in the background that is among the changes. */
  lastUnsureEntry: number;
  tasks: Task[];
  /** Reminders that wait for the next prompt. */
  queued: string[];
  firedAt: [rule: string, at: number][];
  /** The gates that have blocked in this turn, once for each time. */
  blocks: string[];
  /** What the user has been told already. */
  told: string[];
  /** The round of the loop, or 0 outside one. */
  round: number;
  savedAt: number;
  autosavePaused: boolean;
}

/** The record of a session that has just begun. */
export function freshSession(): Session {
  return {
    changes: [],
    statusBefore: [],
    userDigests: [],
    lastUnsureEntry: 0,
    tasks: [],
    queued: [],
    firedAt: [],
    blocks: [],
    told: [],
    round: 0,
    savedAt: 0,
    autosavePaused: false,
  };
}
