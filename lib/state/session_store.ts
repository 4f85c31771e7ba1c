// One JSON record per session, kept in a table of a pack's database.
import type { Database } from "./database.ts";

/** The table of a {@link SessionStore}. */
export const SESSIONS_TABLE = "CREATE TABLE sessions (id TEXT PRIMARY KEY, data TEXT NOT NULL, at INTEGER NOT NULL);";

/** Access to one session's record. Hooks of a session run in parallel, so every change is a transaction. */
export interface SessionStore<Data> {
  read(): Data;
  /** Lets `change` alter the record in place, saves the record, and returns the result of `change`. */
  update<T>(change: (data: Data) => T): T;
  /** The records of other sessions that were changed since a time. */
  others(since: number): Data[];
  /** Gives this session the most recent record that `fits` accepts. */
  takeOver(fits: (data: Data) => boolean): void;
  /** Drops the records that have not been changed since a time. */
  prune(before: number): void;
}

interface SessionRow {
  id: string;
  data: string;
}

/** Opens a session's record. `fresh` supplies the defaults for missing fields. */
export function sessionStore<Data extends object>(
  db: Database,
  id: string,
  fresh: () => Data,
  clock: () => number,
): SessionStore<Data> {
  function recordOf(row: SessionRow | undefined): Data {
    return row ? { ...fresh(), ...JSON.parse(row.data) } : { ...fresh() };
  }

  function read(): Data {
    return recordOf(db.get<SessionRow>("SELECT id, data FROM sessions WHERE id = ?", id));
  }

  function update<T>(change: (data: Data) => T): T {
    return db.transaction(() => {
      const data = read();
      const before = JSON.stringify(data);
      const result = change(data);
      const after = JSON.stringify(data);
      if (after !== before) db.run("INSERT OR REPLACE INTO sessions VALUES (?, ?, ?)", id, after, clock());
      return result;
    });
  }

  function others(since: number): Data[] {
    return db.all<SessionRow>("SELECT id, data FROM sessions WHERE id != ? AND at >= ?", id, since).map(recordOf);
  }

  function takeOver(fits: (data: Data) => boolean): void {
    const newestFirst = db.all<SessionRow>("SELECT id, data FROM sessions ORDER BY at DESC");
    const taken = newestFirst.find((row) => fits(recordOf(row)));
    if (taken) db.run("UPDATE OR REPLACE sessions SET id = ? WHERE id = ?", id, taken.id);
  }

  function prune(before: number): void {
    db.run("DELETE FROM sessions WHERE at < ?", before);
  }

  return { read, update, others, takeOver, prune };
}
