import type { Format } from "../state/database.ts";

/** The ledger's file. A released migration is never edited: a change is a new one. Times are in milliseconds. */
export const LEDGER: Format = {
  file: "ledger.db",
  shrinks: true,
  migrations: [`
    CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE contents (id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT NOT NULL, bytes BLOB NOT NULL);
    CREATE INDEX contents_by_digest ON contents (digest);

    -- The vault as it was last seen. A version is JSON.
    CREATE TABLE folders (
      path TEXT PRIMARY KEY,
      signature TEXT NOT NULL,  -- of its files' names and stamps; empty if they have to be compared one by one
      version TEXT NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE files (
      folder TEXT NOT NULL,
      name TEXT NOT NULL,
      stamp TEXT NOT NULL,      -- size, times and inode; empty if the file has to be read again
      version TEXT NOT NULL,
      PRIMARY KEY (folder, name)
    ) WITHOUT ROWID;
    CREATE INDEX files_pending ON files (folder) WHERE version ->> 'notKept' = 'pending';

    -- The journal.
    CREATE TABLE turns (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      kind TEXT NOT NULL,       -- agent, outside or undo
      session TEXT NOT NULL,
      key TEXT NOT NULL,        -- the client's id of the turn
      words TEXT NOT NULL,      -- the start of the prompt
      at INTEGER NOT NULL,
      summarized INTEGER NOT NULL DEFAULT 0,  -- its last entry that a summary has counted
      unfinished TEXT,          -- of an undo that is under way: what was asked for, as JSON
      told TEXT NOT NULL DEFAULT '[]'         -- of an undo: the sessions that have heard of it
    );
    CREATE INDEX turns_by_session ON turns (session, key);
    CREATE TABLE calls (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      session TEXT NOT NULL,
      key TEXT NOT NULL,        -- the client's id of the call
      state TEXT NOT NULL,      -- open, background, done or abandoned
      turn INTEGER NOT NULL,
      data TEXT NOT NULL        -- the rest, as JSON
    );
    CREATE INDEX calls_by_key ON calls (session, key);
    CREATE INDEX calls_by_turn ON calls (turn);
    CREATE INDEX calls_running ON calls (id) WHERE state IN ('open', 'background');
    CREATE TABLE entries (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      turn INTEGER NOT NULL,
      call INTEGER,
      author TEXT NOT NULL,     -- agent, outside, unsure or undo
      path TEXT NOT NULL,
      before TEXT,
      after TEXT,
      moved_from TEXT,
      told INTEGER NOT NULL,    -- the alarm and the checks have seen it
      undone_by INTEGER         -- the turn of the undo that took it back
    );
    CREATE INDEX entries_by_turn ON entries (turn, path);
    CREATE INDEX entries_by_call ON entries (call) WHERE call IS NOT NULL;
    CREATE INDEX entries_untold ON entries (call) WHERE NOT told;
  `],
};
