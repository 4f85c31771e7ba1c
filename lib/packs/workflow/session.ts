import type { Database, Format } from "../../state/database.ts";
import { SESSIONS_TABLE, type SessionStore } from "../../state/session_store.ts";
import type { Vault } from "../../vault/open_vault.ts";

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
export interface Change {
  /** The file's size and time as the session left it. If they differ, someone else has been at it since. */
  stamp: string;
  /** It held someone else's uncommitted work. */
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

/** A tool call under way. */
export interface Call {
  at: number;
  /** The files that it names, with their stamps at its start. */
  named: [path: string, stamp: string][];
  /** It brings back changes from git, which may be the user's. */
  restores: boolean;
  /** What was uncommitted at its start: git's letter for the index, then the stamp. Absent if git was not asked. */
  dirty?: [path: string, stamp: string][];
}

/** What the workflow keeps of a session. Maps are lists of pairs, since a path can be any key, `__proto__` too. */
export interface Session {
  changes: [path: string, change: Change][];
  calls: [id: string, call: Call][];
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
}

/** The record of a session that has just begun. */
export function freshSession(): Session {
  return { changes: [], calls: [], tasks: [], queued: [], firedAt: [], blocks: [], told: [], round: 0, savedAt: 0 };
}

/** What every step of the workflow is handed. */
export interface Work {
  vault: Vault;
  db: Database;
  id: string;
  store: SessionStore<Session>;
  now: number;
}

/** Gives a notice the first time only. */
export function once({ store }: Work, key: string, notice: string): string[] {
  return store.update(({ told }) => told.includes(key) ? [] : (told.push(key), [notice]));
}

/** A text with the skill that the config names for it, if any. */
export function withSkill(
  { config, say }: Vault,
  id: string,
  text: string,
  skill = config.workflow.skills[id],
): string {
  return skill ? `${text} ${say(`Use the skill ${skill}.`, `Nutze den Skill ${skill}.`)}` : text;
}

/** Some paths on one line. */
export function someOf(paths: string[]): string {
  return paths.slice(0, 5).join(", ") + (paths.length > 5 ? ` (+${paths.length - 5})` : "");
}
