// `memory import`: finds transcripts in files and folders, and stores them as closed sessions.
import { holdsSession, isOfSubagent, projectOfMixedTranscript, sessionOfTranscript } from "../../agents/mod.ts";
import { LocalizedError } from "../../messages/mod.ts";
import { basename, nativePath, tryTo, type Unreadable } from "../../system/mod.ts";
import { vaultPath, type VaultRoots, walk } from "../../vault/mod.ts";
import { readRows, readTranscript } from "./read_transcript.ts";
import type { MemoryStore } from "./store/mod.ts";

/** The transcripts that were found, and the paths that could not be read. */
interface TranscriptPaths {
  files: string[];
  unreadable: Unreadable[];
}

/** Lists the transcripts in the given files and folders. Throws if a path does not exist. */
export function transcriptsAt(paths: string[]): TranscriptPaths {
  const listings = paths.map((path) => {
    const listing = tryTo(() => listTranscripts(path));
    if (listing.kind === "absent") throw new LocalizedError((messages) => messages.memory.noSuchPath(nativePath(path)));
    return listing.kind === "found" ? listing.value : { files: [], unreadable: [{ path, error: listing.error }] };
  });
  return {
    files: listings.flatMap((listing) => listing.files),
    unreadable: listings.flatMap((listing) => listing.unreadable),
  };
}

/** Why to skip a transcript found in a folder, or undefined to import it. An unreadable file fails later, on import. */
export function whyPassedOver(vault: VaultRoots, path: string): "subagent" | "otherProject" | undefined {
  const batch = tryTo(() => readRows(vault, path, 0));
  const rows = batch.kind === "found" ? batch.value.rows.slice(0, 1).map((row) => row.value) : [];
  if (isOfSubagent(rows)) return "subagent";
  const project = projectOfMixedTranscript(path, rows);
  return project !== undefined && vaultPath(vault, project) === undefined ? "otherProject" : undefined;
}

/**
 * Stores a transcript as a closed session. Returns the number of damaged lines. Throws if the file is no transcript.
 */
export function importTranscript(memory: MemoryStore, vault: VaultRoots, path: string, now: Date): number {
  const { rows, fileSize } = readRows(vault, path, 0);
  if (rows.length === 0 && fileSize > 0) throw new LocalizedError((messages) => messages.memory.notATranscript);

  const fileName = basename(path).replace(/\.jsonl$/i, "");
  const session = sessionOfTranscript(path, rows.map((row) => row.value)) || fileName;
  memory.addSession(session, "closed");

  const reading = readTranscript({ memory, vault, now: now.getTime(), deadline: Infinity }, { session, path });
  if (reading.unreadable) throw reading.unreadable.error;
  return reading.damaged;
}

function listTranscripts(path: string): TranscriptPaths {
  if (!Deno.statSync(path).isDirectory) return { files: [path], unreadable: [] };
  const { files, unreadable } = walk(path);
  return {
    files: files.filter(holdsSession).map((file) => `${path}/${file}`),
    unreadable: unreadable.map((folder) => ({ ...folder, path: `${path}/${folder.path}` })),
  };
}
