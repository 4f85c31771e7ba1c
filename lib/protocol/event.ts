// What happens in an agent, in our own terms. Each agent's adapter decodes its client's input into these.
import type { Prompt } from "../text/prompt_kind.ts";
import type { ToolCall } from "./tool_call.ts";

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
