import { sessionOfRow } from "../../agents/transcripts.ts";
import type { Database } from "../../state/database.ts";
import { basename } from "../../system/paths.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { statOf } from "../../vault/outgoing.ts";
import { walk } from "../../vault/walk.ts";
import { readRows } from "./read_rows.ts";
import { readTranscript } from "./read_transcripts.ts";

/** The transcripts that a file or folder stands for. Subagents' own are no sessions. */
export function transcriptsAt(path: string): string[] {
  const found = statOf(path);
  if (!found) throw new Error(`${path} does not exist`);
  if (!found.isDirectory) return [path];
  return walk(path).files.filter((file) => /\.jsonl$/i.test(file) && !/(?:^|\/)subagents\//.test(file)).map((file) =>
    `${path}/${file}`
  );
}

/** Stores a transcript as a closed session. Gives the number of damaged lines. Throws if the file is no transcript. */
export function importTranscript(db: Database, vault: Vault, path: string): number {
  const { rows } = readRows(path, 0);
  if (rows.length === 0 && statOf(path)?.size) throw new Error("not a transcript: no line of it is JSON in UTF-8");
  const name = basename(path).replace(/\.jsonl$/i, "");
  // The first rows of a fork name its parent.
  const session = /^[\da-f-]{36}$/.test(name) ? name : rows.map(([row]) => sessionOfRow(row)).find(Boolean) ?? name;
  db.run("INSERT OR IGNORE INTO sessions (id, open, changed_at) VALUES (?, 0, 0)", session);
  return readTranscript(db, vault, session, path).damaged;
}
