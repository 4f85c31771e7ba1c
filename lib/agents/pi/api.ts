// The part of Pi's extension API that the bridge uses.
import type { Fields } from "../../system/json_fields.ts";

/** What Pi hands to every handler. */
export interface PiContext {
  cwd: string;
  /** False in print mode, where nobody can be asked. */
  hasUI: boolean;
  ui: {
    notify(text: string, level: "warning"): void;
    confirm(title: string, message: string): Promise<boolean>;
  };
  sessionManager: { getSessionId(): string; getSessionFile(): string | undefined };
}

export interface PiToolCall {
  toolName: string;
  toolCallId: string;
  input: Fields;
}

/** The events by name, with their fields. */
export interface PiEvents {
  session_start: { reason: string };
  /** `prompt` is absent if an extension's message started the run. */
  before_agent_start: { prompt?: string; systemPrompt: string };
  tool_call: PiToolCall;
  tool_result: PiToolCall & { content: unknown[]; isError: boolean };
  message_end: { message: { role: string; content: unknown } };
  agent_before_settle: { entries: unknown[]; outcome: string };
  agent_settled: unknown;
  session_before_compact: unknown;
  session_compact: { compactionEntry: { summary: string } };
  session_shutdown: unknown;
}

export interface Pi {
  on<Name extends keyof PiEvents>(name: Name, handler: (event: PiEvents[Name], context: PiContext) => unknown): void;
  /** Wakes the agent if it is idle. */
  sendUserMessage(text: string, options: { deliverAs: "followUp" }): void;
}
