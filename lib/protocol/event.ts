// What happens in an agent, in our own terms. Each agent's adapter decodes its client's input into these.
import type { PatchedFile, Prompt } from "../text/mod.ts";

/** What every event tells. What the client does not tell is empty. */
interface EventBase {
  sessionId: string;
  /** The same for a prompt and for all that the agent does in answer to it. */
  turnId: string;
  /** The agent's working folder. It follows the agent's `cd`. */
  cwd: string;
  transcriptPath: string;
  /** It comes from a subagent that runs inside the client. */
  fromSubagent: boolean;
}

/** Why a session starts. A fork goes on from another session's context. */
export type StartSource = "startup" | "resume" | "clear" | "compact" | "fork";

/** What sets the events apart. */
export type EventDetails =
  | { kind: "start"; source: StartSource }
  | { kind: "prompt"; prompt: Prompt }
  | { kind: "beforeTool"; call: ToolCall }
  /** `durationMs` leaves out the wait for the user's permission. Some clients tell of a failed call this way too. */
  | { kind: "afterTool"; call: ToolCall; durationMs?: number; goesOnInBackground?: boolean; mayHaveFailed?: boolean }
  /** The call ran and failed. It may have changed files all the same. */
  | { kind: "toolFailed"; call: ToolCall; durationMs?: number }
  /** The agent wants to end its turn. */
  | { kind: "stop"; answer: string; hasBackgroundWork: boolean }
  /** The turn ended by an error of the model's service. */
  | { kind: "stopFailed" }
  /** The user ended the turn. */
  | { kind: "interrupt" }
  | { kind: "subagentStop"; agentType: string; answer: string }
  | { kind: "beforeCompact" }
  | { kind: "afterCompact"; summary: string }
  | { kind: "end" };

export type HookEvent = EventBase & EventDetails;
export type EventKind = HookEvent["kind"];

/** The events of some kinds. */
export type EventOf<Kind extends EventKind> = Extract<HookEvent, { kind: Kind }>;

/** The names by which the config's `tool` keys know the common tools, whatever an agent calls them. */
export const CONFIG_TOOL_NAMES = {
  bash: "Bash",
  powershell: "PowerShell",
  edit: "Edit",
  write: "Write",
  read: "Read",
} as const;

/** What every call has. */
interface AnyCall {
  id: string;
  /** The name by which the config's `tool` keys know it. */
  name: string;
  /** What a rule's `text` is tried on: the command, query, URL, skill or new text. */
  subject: string;
  /** The file that it names, if it names one. */
  path?: string;
}

/** A command line. */
export interface ShellCall extends AnyCall {
  kind: "shell";
  dialect: "bash" | "powershell";
  line: string;
}

/** A call that writes, moves or removes the files that it names, and no others. */
export interface EditCall extends AnyCall {
  kind: "edit";
  files: EditedFile[];
}

/** A file of an edit. Paths are absolute, or start at the vault's root. The rest may be known only after the call. */
export interface EditedFile extends PatchedFile {
  created?: boolean;
  /** Its text before the call. A client leaves that out for a large file. */
  before?: string;
  /** What the call replaced, from which the text before can be worked out. */
  replaced?: { oldText: string; newText: string; everywhere: boolean };
}

/**
 * Any other call. An `external` tool is an MCP server's or an extension's, and may do anything. The rest write no file:
 * `web` searches or fetches, and the subject of a `skill` is the skill's name.
 */
interface OtherCall extends AnyCall {
  kind: "external" | "skill" | "web" | "other";
}

/** A tool call of any agent. */
export type ToolCall = ShellCall | EditCall | OtherCall;
export type ToolKind = ToolCall["kind"];

/** Every path that an edit changes: where its files are, and where those were that it moves. */
export function editedPaths({ files }: EditCall): string[] {
  return files.flatMap(({ path, movedFrom }) => movedFrom ? [path, movedFrom] : [path]);
}

/** An event that a hook is registered for. */
export interface Trigger {
  event: EventKind;
  /** Only for calls of these kinds. */
  tools?: readonly ToolKind[];
  /** Only for these starts. */
  sources?: readonly StartSource[];
  /** Only for a command line that runs this program, where the client can tell that. */
  program?: string;
  timeoutSeconds: number;
  /** The hook runs in the background, and may wake the agent. */
  wakes?: boolean;
}

/** Whether an event sets off a trigger. */
export function setsOff(event: HookEvent, trigger: Trigger): boolean {
  if (event.kind !== trigger.event) return false;
  if ("call" in event && trigger.tools) return trigger.tools.includes(event.call.kind);
  if (event.kind === "start" && trigger.sources) return trigger.sources.includes(event.source);
  return true;
}
