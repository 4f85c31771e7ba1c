import type { AgentName } from "../protocol/adapter.ts";
import type { TranscriptEntry, TranscriptFormat } from "../protocol/transcript.ts";
import { asFields } from "../system/json_fields.ts";
import { claudeTranscript } from "./claude/transcript.ts";
import { piTranscript } from "./pi/transcript.ts";

/** How each agent keeps its transcripts. */
export const TRANSCRIPT_FORMATS: Record<AgentName, TranscriptFormat> = { claude: claudeTranscript, pi: piTranscript };

const FORMATS = Object.values(TRANSCRIPT_FORMATS);

/** What a row of any agent's transcript says. `position` keys a row that has no id. */
export function entriesOf(row: unknown, position: number): TranscriptEntry[] {
  return FORMATS.flatMap((format) => format.entriesOf(asFields(row), position));
}

/** The session of any agent's transcript, by its name or else by its first rows. It is "" if neither tells. */
export function sessionOfTranscript(path: string, rows: unknown[]): string {
  // The name goes first, because the first rows of a fork name its parent.
  const byName = FORMATS.map((format) => format.layout?.sessionOfPath(path));
  const byRows = rows.flatMap((row) => FORMATS.map((format) => format.sessionOfRow(asFields(row))));
  return [...byName, ...byRows].find(Boolean) ?? "";
}

/** Whether a file in a folder of any agent's transcripts holds a session. */
export function holdsSession(relativePath: string): boolean {
  return /\.jsonl$/i.test(relativePath) && !FORMATS.some((format) => format.layout?.isOfSubagent(relativePath));
}

/** A session's transcript on this machine, or "" if it has none. Throws if that cannot be told. Not for hooks. */
export function findTranscript(session: string): string {
  return FORMATS.map((format) => format.layout?.findSession(format.folder(), session)).find(Boolean) ?? "";
}
