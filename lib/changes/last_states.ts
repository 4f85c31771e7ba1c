import type { Database } from "../state/database.ts";
import { joinPath, splitPath } from "../vault/vault_path.ts";
import type { NotKept, Version } from "./version.ts";

/** A file or link as it was last seen. */
export interface FileState {
  /** Empty if it has to be read again. */
  stamp: string;
  version: Version;
}

/** A folder as it was last seen. */
export interface FolderState {
  /** Empty if its files have to be compared one by one. */
  signature: string;
  version: Version;
}

interface FileRow {
  folder: string;
  name: string;
  stamp: string;
  version: string;
}

/** That the first scan is done; by which settings contents were kept; and what a session's agent has yet to hear. */
type Fact = "scanned" | "policy" | `unheard ${string}`;

/** The vault as the ledger last saw it. */
export class LastStates {
  constructor(private readonly db: Database) {}

  fact(name: Fact): string | undefined {
    return this.db.get<{ value: string }>("SELECT value FROM facts WHERE name = ?", name)?.value;
  }

  setFact(name: Fact, value: string): void {
    this.db.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value);
  }

  /** Gives a fact, and removes it. */
  takeFact(name: Fact): string | undefined {
    return this.db.get<{ value: string }>("DELETE FROM facts WHERE name = ? RETURNING value", name)?.value;
  }

  folders(): Map<string, FolderState> {
    const rows = this.db.all<{ path: string; signature: string; version: string }>("SELECT * FROM folders");
    return new Map(rows.map((row) => [row.path, { signature: row.signature, version: JSON.parse(row.version) }]));
  }

  folder(path: string): Version | undefined {
    const row = this.db.get<{ version: string }>("SELECT version FROM folders WHERE path = ?", path);
    return row && JSON.parse(row.version);
  }

  setFolder(path: string, { signature, version }: FolderState): void {
    this.db.run("INSERT OR REPLACE INTO folders VALUES (?, ?, ?)", path, signature, JSON.stringify(version));
  }

  removeFolder(path: string): void {
    this.db.run("DELETE FROM folders WHERE path = ?", path);
  }

  /** Makes the next scan compare a folder's files one by one. */
  dropSignature(folder: string): void {
    this.db.run("UPDATE folders SET signature = '' WHERE path = ? AND signature != ''", folder);
  }

  /** The files and links right in a folder, by name. */
  filesIn(folder: string): Map<string, FileState> {
    const rows = this.db.all<FileRow>("SELECT * FROM files WHERE folder = ?", folder);
    return new Map(rows.map((row) => [row.name, stateOfRow(row)]));
  }

  /** The files and links at or below a path. */
  filesAt(path: string): { path: string; version: Version }[] {
    if (path === "") return this.db.all<FileRow>("SELECT * FROM files").map(withPath);
    const file = this.file(path);
    if (file) return [{ path, version: file.version }];
    // In the order of text, `0` follows the slash.
    const sql = `SELECT * FROM files WHERE folder = ?1
                 UNION ALL SELECT * FROM files WHERE folder > ?1 || '/' AND folder < ?1 || '0'`;
    return this.db.all<FileRow>(sql, path).map(withPath);
  }

  /** The files that have yet to be read. */
  pendingFiles(): { path: string; version: Version }[] {
    const sql = "SELECT * FROM files INDEXED BY files_pending WHERE version ->> 'notKept' = 'pending'";
    return this.db.all<FileRow>(sql).map(withPath);
  }

  file(path: string): FileState | undefined {
    const { folder, name } = splitPath(path);
    const row = this.db.get<FileRow>("SELECT * FROM files WHERE folder = ? AND name = ?", folder, name);
    return row && stateOfRow(row);
  }

  /** What was last seen at a path, of whatever type. */
  versionAt(path: string): Version | undefined {
    return this.file(path)?.version ?? this.folder(path);
  }

  setFile(path: string, { stamp, version }: FileState): void {
    const { folder, name } = splitPath(path);
    this.db.run("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?)", folder, name, stamp, JSON.stringify(version));
  }

  /** Notes that a file's content is not kept, or not yet. The file itself is as it was. */
  markNotKept(path: string, notKept: NotKept): void {
    const known = this.file(path);
    if (known) this.setFile(path, { ...known, version: { ...known.version, content: undefined, notKept } });
  }

  removeFile(path: string): void {
    const { folder, name } = splitPath(path);
    this.db.run("DELETE FROM files WHERE folder = ? AND name = ?", folder, name);
  }

  /** The size of all files whose present content is kept. */
  keptBytes(): number {
    const sql = "SELECT total(version ->> 'size') AS bytes FROM files WHERE version ->> 'content' IS NOT NULL";
    return this.db.get<{ bytes: number }>(sql)?.bytes ?? 0;
  }
}

function stateOfRow(row: FileRow): FileState {
  return { stamp: row.stamp, version: JSON.parse(row.version) };
}

function withPath(row: FileRow): { path: string; version: Version } {
  return { path: joinPath(row.folder, row.name), version: JSON.parse(row.version) };
}
