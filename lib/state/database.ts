// The only module that imports node:sqlite.
import { DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite";
import { ifPresent, reasonOf, statOf } from "../system/files.ts";

/** An open SQLite file. Values reach it only as parameters. */
export interface Database {
  all<Row>(sql: string, ...values: SQLInputValue[]): Row[];
  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined;
  /** Returns the new row's id, or 0 if no row was touched. */
  run(sql: string, ...values: SQLInputValue[]): number;
  /** Does all of `work` or none, while other writers wait. */
  transaction<T>(work: () => T): T;
}

/** A kind of file: its name in the state folder, and the SQL that leads from each version to the next. */
export interface Format {
  file: string;
  migrations: readonly string[];
}

/** How to open a file. Only "create" makes a missing one. */
export interface Access {
  mode: "read" | "create";
  waitMs?: number;
}

/** Opens a file for the length of `work`. Gives undefined if there is nothing to read yet. */
export function withDatabase<T>(
  state: string,
  format: Format,
  access: Access,
  work: (db: Database) => T,
): T | undefined {
  const path = `${state}/${format.file}`;
  if (access.mode === "read" && !ifPresent(() => Deno.statSync(path).size)) return undefined;
  const db = openDatabase(state, format, access);
  try {
    return db.isEmpty ? undefined : work(db);
  } finally {
    db.close();
  }
}

/** Opens a file. One that is damaged, foreign or of a newer version is never written to. */
export function openDatabase(
  state: string,
  format: Format,
  { mode, waitMs = 10_000 }: Access,
): Database & { isEmpty: boolean; close(): void } {
  const path = `${state}/${format.file}`;
  const readOnly = mode === "read";
  if (!readOnly && !statOf(path)) {
    Deno.mkdirSync(state, { recursive: true, mode: 0o700 });
    Deno.openSync(path, { append: true, create: true, mode: 0o600 }).close();
  }
  const sqlite = explained(path, () => new DatabaseSync(path, { readOnly, timeout: waitMs }));
  const db = wrap(sqlite, path);
  try {
    const version = versionOf(db, format, path);
    const behind = version < format.migrations.length;
    if (readOnly && behind && version > 0) {
      throw new Error(`${path} is of an older version; the next session upgrades it`);
    }
    if (!readOnly) {
      // From the first write on, or deleted text would linger in free pages.
      sqlite.exec("PRAGMA secure_delete = ON; PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY");
      if (behind) explained(path, () => migrate(sqlite, db, format, path));
    }
    return { ...db, isEmpty: readOnly && behind, close: () => sqlite.close() };
  } catch (error) {
    sqlite.close();
    throw error;
  }
}

/** Adds the file, and what to do, to SQLite's errors. */
function explained<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (Reflect.get(Object(error), "code") !== "ERR_SQLITE_ERROR") throw error;
    const reason = reasonOf(error);
    if (!/not a database|malformed|corrupt/.test(reason)) throw new Error(`${path}: ${reason}`);
    throw new Error(`${path} is damaged (${reason}) and was left as it is. Restore it from a backup, or move it away`);
  }
}

function versionOf(db: Database, { migrations }: Format, path: string): number {
  const { version = 0, tables = 0 } = db.get<{ version: number; tables: number }>(
    "SELECT user_version AS version, (SELECT count(*) FROM sqlite_schema) AS tables FROM pragma_user_version",
  ) ?? {};
  if (version > migrations.length) {
    throw new Error(`${path} was written by a newer version, and left as it is. Upgrade vault-hooks`);
  }
  if (version === 0 && tables > 0) throw new Error(`${path} was not written by vault-hooks, and left as it is`);
  return version;
}

function migrate(sqlite: DatabaseSync, db: Database, format: Format, path: string): void {
  for (let tries = 100;; tries--) {
    try {
      sqlite.exec("PRAGMA journal_mode = WAL");
      break;
    } catch (error) {
      // SQLite does not wait here when several processes create the file at once.
      if (tries === 0 || !/locked/.test(reasonOf(error))) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    }
  }
  db.transaction(() => {
    for (const sql of format.migrations.slice(versionOf(db, format, path))) sqlite.exec(sql);
    sqlite.exec(`PRAGMA user_version = ${format.migrations.length}`);
  });
}

function wrap(sqlite: DatabaseSync, path: string): Database {
  const statements = new Map<string, StatementSync>();
  function prepared(sql: string): StatementSync {
    const statement = statements.get(sql) ?? sqlite.prepare(sql);
    statements.set(sql, statement);
    return statement;
  }
  return {
    all: <Row>(sql: string, ...values: SQLInputValue[]) => explained(path, () => prepared(sql).all(...values)) as Row[],
    get: <Row>(sql: string, ...values: SQLInputValue[]) =>
      explained(path, () => prepared(sql).get(...values)) as Row | undefined,
    run(sql: string, ...values: SQLInputValue[]): number {
      const { changes, lastInsertRowid } = explained(path, () => prepared(sql).run(...values));
      return changes ? Number(lastInsertRowid) || 1 : 0;
    },
    transaction<T>(work: () => T): T {
      if (sqlite.isTransaction) return work();
      explained(path, () => sqlite.exec("BEGIN IMMEDIATE"));
      try {
        const result = work();
        explained(path, () => sqlite.exec("COMMIT"));
        return result;
      } finally {
        if (sqlite.isTransaction) sqlite.exec("ROLLBACK");
      }
    },
  };
}
