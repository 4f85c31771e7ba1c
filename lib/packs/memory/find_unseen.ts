import type { Database } from "../../state/database.ts";
import { namesIn } from "../../system/look.ts";
import { dirname } from "../../system/paths.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { statOf } from "../../vault/outgoing.ts";
import { vaultPath } from "../../vault/vault_path.ts";
import { readRows } from "./read_rows.ts";

/**
 * Notes the vault's transcripts that no hook saw, for the next catch-up. In a subfolder the client may load no hooks at
 * all. It files a transcript under the folder that it was started in, with a dash for every other character.
 */
export function findUnseen(db: Database, vault: Vault, ownTranscript: string, since: number): void {
  const projects = dirname(dirname(ownTranscript));
  if (!statOf(projects)) return;
  const prefix = `${vault.realRoot.replace(/[^a-z\d]/gi, "-")}-`.toLowerCase();

  for (const folder of namesIn(projects).filter((name) => name.toLowerCase().startsWith(prefix))) {
    for (const name of namesIn(`${projects}/${folder}`).filter((name) => name.endsWith(".jsonl"))) {
      const [path, session] = [`${projects}/${folder}/${name}`, name.slice(0, -6)];
      if (
        db.get("SELECT 1 FROM transcripts WHERE session = ?", session) || (statOf(path)?.mtime?.getTime() ?? 0) < since
      ) continue;
      // The dashes hide whether this is `vault/old` or `vault-old`.
      const cwd = readRows(path, 0).rows.map(([row]) => Reflect.get(Object(row), "cwd")).find((cwd) =>
        typeof cwd === "string"
      );
      if (!cwd || vaultPath(vault, cwd) === undefined) continue;
      db.run("INSERT OR IGNORE INTO sessions (id, open, changed_at) VALUES (?, 0, 0)", session);
      db.run("INSERT OR IGNORE INTO transcripts (path, session) VALUES (?, ?)", path, session);
    }
  }
}
