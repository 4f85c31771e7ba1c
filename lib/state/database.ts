// The only module that imports node:sqlite.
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
  /** The same, but all that `work` has stored is dropped afterwards. */
  rehearse<T>(work: () => T): T;
  close(): void;
}

/** A kind of file: its name in the state folder, and the SQL that leads from each version to the next. */
export interface Format {
  file: string;
  migrations: readonly string[];
  /** `PRAGMA incremental_vacuum` gives its free pages back to the disk. */
  shrinks?: boolean;
  /** Makes anew what is derived from the other tables. It runs after the migrations, all or nothing with them. */
  afterUpgrade?: (db: Database) => void;
  /** A hook that may not write reads a file from this version on as it is. Without it, only the latest will do. */
  readableFrom?: number;
}

const DEFAULT_WAIT_MS = 10_000;
const DAMAGE = /not a database|malformed|corrupt/;
const MAY_MEAN_FULL = /disk is full|disk I\/O|unable to open/;

/** Opens a file for the length of `work`. Only "create" makes a missing one: "read" then gives undefined. */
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

/** Opens a file to write, and makes or migrates it. One that is damaged, foreign or newer is never written to. */
export function openDatabase(state: string, format: Format, waitMs = DEFAULT_WAIT_MS): Database {
  const path = `${state}/${format.file}`;
  if (!exists(path)) {
    Deno.mkdirSync(state, { recursive: true, mode: 0o700 });
    Deno.openSync(path, { append: true, create: true, mode: 0o600 }).close();
  }
  const db = new SqliteFile(path, { readOnly: false, timeout: waitMs });
  try {
    const version = versionOf(db, format);
    // From the first write on, or deleted text would linger in free pages.
    db.execute("PRAGMA secure_delete = ON; PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY");
    if (version < format.migrations.length) migrate(db, format);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** A database of a format that lasts only as long as it is open. */
export function openInMemory(format: Format): Database {
  const db = new SqliteFile(":memory:", { readOnly: false, timeout: 0 });
  for (const sql of format.migrations) db.execute(sql);
  return db;
}

/** Opens a file to read, and upgrades it first if this process may. Gives undefined if nothing has been stored yet. */
export function openToRead(state: string, format: Format, waitMs = DEFAULT_WAIT_MS): Database | undefined {
  const path = `${state}/${format.file}`;
  if (!statIfPresent(path)?.size) return undefined;
  const db = new SqliteFile(path, { readOnly: true, timeout: waitMs });
  const latest = format.migrations.length;
  let version: number;
  try {
    version = versionOf(db, format);
  } catch (error) {
    db.close();
    throw error;
  }
  if (version === latest) return db;

  const mayWrite = Deno.permissions.querySync({ name: "write", path }).state === "granted";
  if (!mayWrite && version >= (format.readableFrom ?? latest)) return db;
  db.close();
  if (version === 0) return undefined;
  if (!mayWrite) throw new LocalizedError((messages) => messages.files.databaseOlder(path));
  return openDatabase(state, format, waitMs);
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
  // SQLite takes this only before anything has been written.
  if (format.shrinks) db.execute("PRAGMA auto_vacuum = INCREMENTAL");
  useWriteAheadLog(db);
  db.transaction(() => {
    // Another process may have done it meanwhile, so the version is read again.
    const missing = format.migrations.slice(versionOf(db, format));
    for (const sql of missing) db.execute(sql);
    if (missing.length > 0) format.afterUpgrade?.(db);
    db.execute(`PRAGMA user_version = ${format.migrations.length}`);
  });
}

/** SQLite does not wait for a lock here, when several processes create the file at once. */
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

/** On a disk that is wholly full, SQLite reports a mere I/O error. A small write tells. */
function isDiskFull(path: string, cause: string): boolean {
  const probe = `${path}-probe`;
  const written = tryTo(() => Deno.writeFileSync(probe, new Uint8Array(64 * 1024)));
  tryTo(() => Deno.removeSync(probe));
  const failure = written.kind === "unreadable" ? String(written.error) : "";
  return cause.includes("disk is full") || /no space|not enough space|quota/i.test(failure);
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

  /** Adds the file, and what to do, to SQLite's errors. */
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

/** Proves to `doctor` that a hook can write its file, and that the file is sound. It creates none. Throws if not. */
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
