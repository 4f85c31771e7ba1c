// Opens, migrates and queries the SQLite files in the state folder. No other module imports node:sqlite.
import { DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite";
import { LocalizedError } from "../messages/mod.ts";
import { exists, ifPresent, pause, statIfPresent, tryTo } from "../system/mod.ts";

/** An open SQLite file. Values reach it only as parameters. */
export interface Database {
  all<Row>(sql: string, ...values: SQLInputValue[]): Row[];
  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined;
  /** Returns the new row's id, or 0 if no row was touched. */
  run(sql: string, ...values: SQLInputValue[]): number;
  /** Does all of `work` or none, while other writers wait. */
  transaction<T>(work: () => T): T;
  /** Runs `work` in a transaction that is always rolled back. */
  rehearse<T>(work: () => T): T;
  close(): void;
}

/** A kind of database: its file name in the state folder, and the SQL that migrates each version to the next. */
export interface Format {
  file: string;
  migrations: readonly string[];
  /** Lets `PRAGMA incremental_vacuum` return the file's free pages to the disk. */
  shrinks?: boolean;
  /** Rebuilds derived tables. It runs after the migrations, in the same transaction. */
  afterUpgrade?: (db: Database) => void;
}

const DEFAULT_WAIT_MS = 10_000;
const DAMAGE = /not a database|malformed|corrupt/;
const MAY_MEAN_FULL = /disk is full|disk I\/O|unable to open/;

/** Opens a database, runs `work` and closes it. If the file is missing, "create" makes it; "read" gives undefined. */
export function withDatabase<T>(
  state: string,
  format: Format,
  mode: "read" | "create",
  work: (db: Database) => T,
): T | undefined {
  const db = mode === "read" ? openToRead(state, format) : openDatabase(state, format);
  if (!db) return undefined;
  try {
    return work(db);
  } finally {
    db.close();
  }
}

/** Opens a database for writing, and creates or migrates it. A damaged, foreign or newer file is never written to. */
export function openDatabase(state: string, format: Format, waitMs = DEFAULT_WAIT_MS): Database {
  const path = `${state}/${format.file}`;
  if (!exists(path)) {
    Deno.mkdirSync(state, { recursive: true, mode: 0o700 });
    Deno.openSync(path, { append: true, create: true, mode: 0o600 }).close();
  }
  const db = new SqliteFile(path, { readOnly: false, timeout: waitMs });
  try {
    const version = versionOf(db, format);
    // Set `secure_delete` before the first write, or deleted text would linger in free pages.
    db.execute("PRAGMA secure_delete = ON; PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY");
    if (version < format.migrations.length) migrate(db, format);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Opens an empty database that exists only in memory. */
export function openInMemory(format: Format): Database {
  const db = new SqliteFile(":memory:", { readOnly: false, timeout: 0 });
  for (const sql of format.migrations) db.execute(sql);
  return db;
}

/**
 * Opens a database for reading, and first migrates it if this process may write. Undefined if nothing is stored yet.
 */
export function openToRead(state: string, format: Format, waitMs = DEFAULT_WAIT_MS): Database | undefined {
  const path = `${state}/${format.file}`;
  if (!statIfPresent(path)?.size) return undefined;
  const db = new SqliteFile(path, { readOnly: true, timeout: waitMs });
  let version: number;
  try {
    version = versionOf(db, format);
  } catch (error) {
    db.close();
    throw error;
  }
  if (version === format.migrations.length) return db;

  db.close();
  if (version === 0) return undefined;
  const mayWrite = Deno.permissions.querySync({ name: "write", path }).state === "granted";
  if (!mayWrite) throw new LocalizedError((messages) => messages.files.databaseOlder(path));
  return openDatabase(state, format, waitMs);
}

/**
 * For `doctor`: throws unless the state folder is writable and the database is intact. It never creates the database.
 * Returns an empty reply.
 */
export function probeDatabase(state: string, format: Format): Record<string, never> {
  ifPresent(() => Deno.removeSync(Deno.makeTempFileSync({ dir: state })));
  const path = `${state}/${format.file}`;
  if (!statIfPresent(path)?.size) return {};

  withDatabase(state, format, "create", (db) => {
    const verdict = db.get<{ quick_check: string }>("PRAGMA quick_check(1)")?.quick_check ?? "";
    if (verdict !== "ok") throw new LocalizedError((messages) => messages.files.databaseDamaged(path, verdict));
  });
  return {};
}

function versionOf(db: SqliteFile, format: Format): number {
  const { version = 0, tables = 0 } = db.get<{ version: number; tables: number }>(
    "SELECT user_version AS version, (SELECT count(*) FROM sqlite_schema) AS tables FROM pragma_user_version",
  ) ?? {};
  if (version > format.migrations.length) throw new LocalizedError((messages) => messages.files.databaseNewer(db.path));
  if (version === 0 && tables > 0) throw new LocalizedError((messages) => messages.files.databaseForeign(db.path));
  return version;
}

function migrate(db: SqliteFile, format: Format): void {
  // SQLite accepts this setting only before the first write.
  if (format.shrinks) db.execute("PRAGMA auto_vacuum = INCREMENTAL");
  useWriteAheadLog(db);
  db.transaction(() => {
    // Another process may have migrated the file meanwhile, so the version is read again.
    const missing = format.migrations.slice(versionOf(db, format));
    for (const sql of missing) db.execute(sql);
    if (missing.length > 0) format.afterUpgrade?.(db);
    db.execute(`PRAGMA user_version = ${format.migrations.length}`);
  });
}

/** Retries, because SQLite does not wait for this lock when several processes create the file at once. */
function useWriteAheadLog(db: SqliteFile): void {
  const pauseMs = 20;
  for (let triesLeft = 100;; triesLeft--) {
    try {
      return db.execute("PRAGMA journal_mode = WAL");
    } catch (error) {
      if (triesLeft === 0 || !String(error).includes("locked")) throw error;
      pause(pauseMs);
    }
  }
}

class SqliteFile implements Database {
  readonly #sqlite: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(readonly path: string, options: { readOnly: boolean; timeout: number }) {
    this.#sqlite = this.#explained(() => new DatabaseSync(path, options));
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#explained(() => this.#prepared(sql).all(...values)) as Row[];
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#explained(() => this.#prepared(sql).get(...values)) as Row | undefined;
  }

  run(sql: string, ...values: SQLInputValue[]): number {
    const { changes, lastInsertRowid } = this.#explained(() => this.#prepared(sql).run(...values));
    return changes ? Number(lastInsertRowid) || 1 : 0;
  }

  /** Runs statements that take no values. */
  execute(sql: string): void {
    this.#explained(() => this.#sqlite.exec(sql));
  }

  transaction<T>(work: () => T): T {
    if (this.#sqlite.isTransaction) return work();
    this.execute("BEGIN IMMEDIATE");
    try {
      const result = work();
      this.execute("COMMIT");
      return result;
    } finally {
      if (this.#sqlite.isTransaction) this.#sqlite.exec("ROLLBACK");
    }
  }

  rehearse<T>(work: () => T): T {
    this.execute("BEGIN IMMEDIATE");
    try {
      return work();
    } finally {
      if (this.#sqlite.isTransaction) this.#sqlite.exec("ROLLBACK");
    }
  }

  close(): void {
    this.#sqlite.close();
  }

  #prepared(sql: string): StatementSync {
    const statement = this.#statements.get(sql) ?? this.#sqlite.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  /** Runs `work`, and adds the file's path and a remedy to any error from SQLite. */
  #explained<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Error) || Reflect.get(error, "code") !== "ERR_SQLITE_ERROR") throw error;
      const cause = error.message;
      if (DAMAGE.test(cause)) throw new LocalizedError((messages) => messages.files.databaseDamaged(this.path, cause));
      if (MAY_MEAN_FULL.test(cause) && isDiskFull(this.path, cause)) {
        throw new LocalizedError((messages) => messages.files.diskFull(this.path));
      }
      throw new Error(`${this.path}: ${cause}`);
    }
  }
}

/** On a completely full disk SQLite reports only an I/O error, so a small test write finds out the cause. */
function isDiskFull(path: string, cause: string): boolean {
  const probe = `${path}-probe`;
  const written = tryTo(() => Deno.writeFileSync(probe, new Uint8Array(64 * 1024)));
  tryTo(() => Deno.removeSync(probe));
  const failure = written.kind === "unreadable" ? String(written.error) : "";
  return cause.includes("disk is full") || /no space|not enough space|quota/i.test(failure);
}
