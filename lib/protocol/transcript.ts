import type { Fields } from "../system/json_fields.ts";

/** Something that happened in a conversation, as a row of its transcript tells. */
export interface TranscriptEntry {
  /**
   * A `prompt` without text begins a turn that the client started. A `file` was edited, unless a `failed` with its key
   * follows. `injected` is context that a hook added.
   */
  kind: "prompt" | "answer" | "file" | "failed" | "compaction" | "injected";
  /** Unique in its session. */
  key: string;
  text: string;
  /** In milliseconds. Zero if the row has no time. */
  at: number;
  turnId?: string;
}

/** The part of an agent that reads its transcripts. They are JSON lines, and no agent's rows look like another's. */
export interface TranscriptFormat {
  /** The folder of all transcripts on this machine. It comes from the environment, which no hook may read. */
  folder(): string;
  /** What a row says. The formats are internal, so an unknown row says nothing. `position` keys one without an id. */
  entriesOf(row: Fields, position: number): TranscriptEntry[];
  /** The session that a row belongs to, or "" if it does not tell. */
  sessionOfRow(row: Fields): string;
}
