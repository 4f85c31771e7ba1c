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

/** The session that a row of any agent's transcript belongs to, or "" if it does not tell. */
export function sessionOfRow(row: unknown): string {
  return FORMATS.map((format) => format.sessionOfRow(asFields(row))).find(Boolean) ?? "";
}
