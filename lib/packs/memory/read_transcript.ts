import { entriesOf } from "../../agents/transcripts.ts";
import type { TranscriptEntry, TranscriptFile } from "../../protocol/transcript.ts";
import { look, type Unreadable } from "../../system/look.ts";
import { vaultPath, type VaultRoots } from "../../vault/vault_path.ts";
import { readRows } from "./read_rows.ts";
import type { MemoryStore } from "./store/memory_store.ts";
import { NO_TURN } from "./store/messages.ts";

/** What it takes to get transcripts into the memory. */
export interface Intake {
  memory: MemoryStore;
  vault: VaultRoots;
  /** The time of a row that has none. */
  now: number;
  /** The time from which no further batch of rows is begun. */
  deadline: number;
}

/** What came of reading on in a transcript. One that is not there has nothing new. */
export interface TranscriptReading {
  path: string;
  /** The turn that it ended in. */
  turn: number;
  /** How many lines were passed over because they are no JSON, or too long. */
  damaged: number;
  unreadable?: Unreadable;
}

/** Stores what is new in a transcript, until its end or the deadline. It throws only if the memory itself fails. */
export function readTranscript(intake: Intake, file: TranscriptFile): TranscriptReading {
  const reading: TranscriptReading = { path: file.path, turn: NO_TURN, damaged: 0 };
  intake.memory.addBookmark(file);

  let hasMore = true;
  while (hasMore && Date.now() < intake.deadline) {
    // Several hooks may read one transcript at once, so the bookmark is held from reading it to moving it.
    hasMore = intake.memory.transaction(() => storeNextBatch(intake, file, reading));
  }
  return reading;
}

/** Adds to `reading`, and tells whether there is more. */
function storeNextBatch({ memory, vault, now }: Intake, file: TranscriptFile, reading: TranscriptReading): boolean {
  const bookmark = memory.bookmarkOf(file);
  reading.turn = bookmark?.turn ?? NO_TURN;
  if (!bookmark) return false; // The session has just been forgotten.

  const batch = look(() => readRows(vault, file.path, bookmark.offset, bookmark.ending));
  if (batch.kind === "unreadable") reading.unreadable = { path: file.path, error: batch.error };
  if (batch.kind !== "found") return false;

  const { rows, next, ending, damaged, hasMore } = batch.value;
  if (next === bookmark.offset && rows.length === 0) return false;
  const entries = rows.flatMap((row) => entriesOf(row.value, row.position)).map((entry) => withVaultPath(vault, entry));
  reading.turn = memory.storeEntries(bookmark, entries, { offset: next, ending }, now);
  reading.damaged += damaged;
  return hasMore;
}

function withVaultPath(vault: VaultRoots, entry: TranscriptEntry): TranscriptEntry {
  if (entry.kind !== "file") return entry;
  return { ...entry, text: vaultPath(vault, entry.text) ?? entry.text };
}
