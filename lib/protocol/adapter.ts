// What each agent has to provide while hooks run: an adapter for its wire format, and a reader for its transcripts. The
// implementations are in `lib/agents/`.
import type { Messages } from "../messages/mod.ts";
import type { Fields, Unreadable } from "../system/mod.ts";
import type { Prompt } from "../text/mod.ts";
import type { EventKind, HookEvent } from "./event.ts";
import type { HookName } from "./manifest.ts";
import type { Reply } from "./reply.ts";

/** The agents that the hooks can be installed for. Each has its folder in `lib/agents/`. */
export const AGENT_NAMES = ["claude", "pi", "codex"] as const;
export type AgentName = typeof AGENT_NAMES[number];

/** The clients that may start our hooks. Copilot gets no install: it finds the hooks in Claude Code's settings. */
export const CLIENT_NAMES = [...AGENT_NAMES, "copilot"] as const;
export type ClientName = typeof CLIENT_NAMES[number];

/** What a hook's process prints, and its exit code. With nothing set, the process is silent and exits 0. */
export interface Output {
  stdout?: string;
  stderr?: string;
  exitCode?: number;
}

/** Translates between a client's wire format and our events and replies, and describes what the client can do. */
export interface Adapter {
  /** Returns undefined for an event that no hook handles. Input that names no event is read as `assumedKind`. */
  decode(input: Fields, assumedKind: EventKind): HookEvent | undefined;
  /** Cleans and classifies a prompt that arrives without an event. */
  decodePrompt(text: string): Prompt;
  encode(kind: EventKind, reply: Reply, messages: Messages): Output;
  /** If the client cannot ask the user, the runner refuses the call. If it cannot be woken, no background hook runs. */
  can: { ask: boolean; wake: boolean };
  /** Hooks that must do nothing in this client, although the client finds them registered. */
  cannotRun?: readonly HookName[];
  /** The folders of a vault from which the client loads skills. */
  skillFolders: readonly string[];
  /** The files that register the hooks, relative to the vault's root and to the home folder. */
  registeredIn: { vault: string[]; home: string[] };
  /** Files of the vault that may hold the agent's keys. No hook may read them. */
  secretFiles: string[];
  /** The environment variables that give the agent's commands the folder where the agent was started. */
  projectVariables: string[];
}

/** Something that happened in a conversation, read from a row of its transcript. */
export interface TranscriptEntry {
  /**
   * A `prompt` without text begins a turn that the client started by itself. A `file` entry means that the file was
   * edited, unless a `failed` entry with the same key follows. `injected` is context that a hook added.
   */
  kind: "prompt" | "answer" | "file" | "failed" | "compaction" | "injected";
  /** Unique in its session. */
  key: string;
  text: string;
  /** In milliseconds. Zero if the row has no time. */
  at: number;
  turnId?: string;
  /** For a prompt sent between turns: the id of the row before it. After a rewind, two prompts follow the same row. */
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

/** Reads an agent's transcripts. All agents write JSON lines, and no agent's rows can be mistaken for another's. */
export interface TranscriptFormat {
  /** The folder of all transcripts on this machine. It comes from the environment, which no hook may read. */
  folder(): string;
  /**
   * The entries in a row. The formats are undocumented, so an unknown row has none. `position` is the key of a row
   * without an id.
   */
  entriesOf(row: Fields, position: number): TranscriptEntry[];
  /** The session that a row belongs to, or "" if the row does not say. */
  sessionOfRow(row: Fields): string;
  /** The agent's working folder when it wrote a row, or "" if the row does not say. */
  workingFolderOfRow(row: Fields): string;
  /** Whether a row marks its transcript as a subagent's, for agents whose file paths do not show that. */
  isRowOfSubagent?(row: Fields): boolean;
  /** Without a layout, a transcript can be found only through an event, and identified only by its rows. */
  layout?: TranscriptLayout;
}

/** How an agent names its transcripts and sorts them into folders. */
interface TranscriptLayout {
  /** The session that a file is named after, or "" if its name is no session's id. */
  sessionOfPath(path: string): string;
  /** Whether a file holds a subagent's work and not a session. The path is relative to any folder of transcripts. */
  isOfSubagent?(relativePath: string): boolean;
  /** The sessions of all projects lie in the same folders. */
  mixesProjects?: boolean;
  /**
   * The path of a session's transcript below `folder`, or "" if there is none. Throws if a read error hides the answer.
   */
  findSession(folder: string, session: string): string;
  /**
   * The transcripts of sessions that may have been started in a subfolder of `root`; only their rows say for sure. A
   * hook may not call `folder()`, so the search starts from the transcript of the hook's own session.
   */
  startedBelow?(root: string, ownTranscript: string): TranscriptListing;
}
