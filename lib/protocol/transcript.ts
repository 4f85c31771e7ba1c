import type { Fields } from "../system/json_fields.ts";
import type { Unreadable } from "../system/look.ts";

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
  /** Of a prompt that the user sent between turns: the row that it goes on from. A rewind makes two share one. */
  follows?: string;
}

/** What all entries of one row share. */
export type RowStamp = Pick<TranscriptEntry, "key" | "at">;

/** The file in which an agent keeps a session. */
export interface TranscriptFile {
  session: string;
  path: string;
}

/** The transcripts that a search has found, and the folders that it could not look into. */
export interface TranscriptListing {
  files: TranscriptFile[];
  unreadable: Unreadable[];
}

/** The part of an agent that reads its transcripts. They are JSON lines, and no agent's rows look like another's. */
export interface TranscriptFormat {
  /** The folder of all transcripts on this machine. It comes from the environment, which no hook may read. */
  folder(): string;
  /** What a row says. The formats are internal, so an unknown row says nothing. `position` keys one without an id. */
  entriesOf(row: Fields, position: number): TranscriptEntry[];
  /** The session that a row belongs to, or "" if it does not tell. */
  sessionOfRow(row: Fields): string;
  /** The folder in which the agent worked when it wrote a row, or "" if it does not tell. */
  workingFolderOfRow(row: Fields): string;
  /** Whether a row shows its transcript to be a subagent's, where the file's place does not. */
  isRowOfSubagent?(row: Fields): boolean;
  /** How the files are named and filed. Without it, a transcript is known only by its rows and from an event. */
  layout?: TranscriptLayout;
}

/** What the names of an agent's transcripts and of their folders tell. */
export interface TranscriptLayout {
  /** The session that a file is named after, or "" if its name is no session's id. */
  sessionOfPath(path: string): string;
  /** Whether a file holds a subagent's work, which is no session. The path starts in any folder of transcripts. */
  isOfSubagent?(relativePath: string): boolean;
  /** The sessions of all projects lie in the same folders. */
  mixesProjects?: boolean;
  /** A session's transcript below the format's `folder`, or "" if it has none. Throws if that cannot be told. */
  findSession(folder: string, session: string): string;
  /**
   * The transcripts of the sessions that may have been started in a subfolder of `root`; only their rows tell for sure.
   * A hook cannot ask for the format's folder, so it gives the transcript of its own session to start from.
   */
  startedBelow?(root: string, ownTranscript: string): TranscriptListing;
}
