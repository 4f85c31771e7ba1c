import type { Messages } from "../messages/mod.ts";
import type { Fields, Unreadable } from "../system/mod.ts";
import type { Prompt } from "../text/mod.ts";
import type { EventKind, HookEvent } from "./event.ts";
import type { HookName } from "./manifest.ts";
import type { Reply } from "./reply.ts";

/** The agents that the hooks can be installed for. Each has its folder in `lib/agents/`. */
export const AGENT_NAMES = ["claude", "pi", "codex"] as const;
export type AgentName = typeof AGENT_NAMES[number];

/** Those, and one that starts the hooks which it finds in another's settings. */
export const CLIENT_NAMES = [...AGENT_NAMES, "copilot"] as const;
export type ClientName = typeof CLIENT_NAMES[number];

/** How a hook's process answers. With nothing set, it is silent and exits 0. */
export interface Output {
  stdout?: string;
  stderr?: string;
  exitCode?: number;
}

/** The part of an agent that runs in every hook: its wire format, and the little else that hooks know of it. */
export interface Adapter {
  /** Gives undefined for an event that no hook cares about. An input that names no event is one of `assumedKind`. */
  decode(input: Fields, assumedKind: EventKind): HookEvent | undefined;
  /** A prompt that comes without an event, with what it is. */
  decodePrompt(text: string): Prompt;
  encode(kind: EventKind, reply: Reply, messages: Messages): Output;
  /** Where it cannot ask the user, the runner refuses the call. Where it cannot be woken, no hook waits to do so. */
  can: { ask: boolean; wake: boolean };
  /** The hooks that it is not to run, though it finds them registered. */
  cannotRun?: readonly HookName[];
  /** The folders of a vault from which it loads skills. */
  skillFolders: readonly string[];
  /** The files that register the hooks, from the vault's root and from the home folder. */
  registeredIn: { vault: string[]; home: string[] };
  /** Files of the vault that may hold the agent's keys. No hook may read them. */
  secretFiles: string[];
  /** The variables by which the agent's commands can name the folder that it was started in. */
  projectVariables: string[];
}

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
interface TranscriptLayout {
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
