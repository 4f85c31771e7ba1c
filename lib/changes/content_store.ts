import type { Database } from "../state/database.ts";
import type { Version } from "./version.ts";

/** The bytes of files, each distinct content once. They are stored raw: compressing would double a hook's time. */
export class ContentStore {
  constructor(private readonly db: Database) {}

  /** The id of these very bytes, if they are stored. The digest only narrows the search. */
  find(bytes: Uint8Array, digest: string): number | undefined {
    // node:sqlite binds an empty array as NULL.
    const sql = "SELECT id FROM contents WHERE digest = ? AND bytes = coalesce(?, x'')";
    return this.db.get<{ id: number }>(sql, digest, bytes)?.id;
  }

  /** Stores bytes unless they are there, and gives their id. */
  put(bytes: Uint8Array, digest: string): number {
    return this.find(bytes, digest) ??
      this.db.run("INSERT INTO contents VALUES (NULL, ?, coalesce(?, x''))", digest, bytes);
  }

  has(id: number): boolean {
    return this.db.get("SELECT 1 FROM contents WHERE id = ?", id) !== undefined;
  }

  /** The bytes of a version, if they were kept. */
  bytesOf(version: Version | undefined): Uint8Array | undefined {
    if (!version?.content) return undefined;
    return this.db.get<{ bytes: Uint8Array }>("SELECT bytes FROM contents WHERE id = ?", version.content)?.bytes;
  }

  /** The text of a version, if it was kept and is text. */
  textOf(version: Version | undefined): string | undefined {
    const bytes = this.bytesOf(version);
    return !bytes || bytes.includes(0) ? undefined : new TextDecoder().decode(bytes);
  }

  /** Drops the bytes that neither a file's last state nor the journal refers to, nor `needed`. */
  dropUnused(needed: number[] = []): void {
    const sql = `
      DELETE FROM contents WHERE id IN (
        SELECT id FROM contents
        EXCEPT SELECT version ->> 'content' FROM files
        EXCEPT SELECT before ->> 'content' FROM entries
        EXCEPT SELECT after ->> 'content' FROM entries
        EXCEPT SELECT value FROM json_each(?))`;
    this.db.run(sql, JSON.stringify(needed));
  }

  /** How much of the ledger's file is in use. */
  usedBytes(): number {
    const sql = `SELECT (page_count - freelist_count) * page_size AS bytes
                 FROM pragma_page_count, pragma_freelist_count, pragma_page_size`;
    return this.db.get<{ bytes: number }>(sql)?.bytes ?? 0;
  }
}
