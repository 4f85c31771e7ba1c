import type { TranscriptFormat } from "../../protocol/transcript.ts";
import { asFields } from "../../system/json_fields.ts";
import { look, type Unreadable } from "../../system/look.ts";
import { vaultPath, type VaultRoots } from "../../vault/vault_path.ts";
import { readRows } from "./read_rows.ts";
import type { Intake } from "./read_transcript.ts";

/** Where to look for transcripts that no hook saw. */
interface UnseenSearch {
  format: TranscriptFormat;
  /** The transcript of the session that looks. */
  ownTranscript: string;
  /** One that was last written before this time is left alone. */
  since: number;
}

/**
 * Bookmarks the vault's transcripts that no hook saw, for the next catch-up: in a subfolder, a client may load no hooks
 * at all. Gives the files and folders that could not be read.
 */
export function findUnseen({ memory, vault }: Intake, search: UnseenSearch): Unreadable[] {
  const listing = search.format.layout?.startedBelow?.(vault.realRoot, search.ownTranscript);
  if (!listing) return [];

  const unreadable = [...listing.unreadable];
  for (const file of listing.files) {
    if (memory.hasBookmark(file.session)) continue;
    const isWanted = look(() => isRecentAndOfVault(vault, file.path, search));
    if (isWanted.kind === "unreadable") unreadable.push({ path: file.path, error: isWanted.error });
    if (isWanted.kind !== "found" || !isWanted.value) continue;

    memory.addSession(file.session, "closed");
    memory.addBookmark(file);
  }
  return unreadable;
}

function isRecentAndOfVault(vault: VaultRoots, path: string, { format, since }: UnseenSearch): boolean {
  const lastWritten = Deno.statSync(path).mtime?.getTime() ?? 0;
  if (lastWritten < since) return false;

  const { rows } = readRows(vault, path, 0);
  const startFolder = rows.map((row) => format.workingFolderOfRow(asFields(row.value))).find(Boolean);
  return startFolder !== undefined && vaultPath(vault, startFolder) !== undefined;
}
