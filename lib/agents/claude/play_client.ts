// Imitates Claude Code for `doctor` and the demo: the input that it sends to a hook, the handlers that it starts for an
// event, and how it reads their output.
import type { HookEvent, ToolCall } from "../../protocol/mod.ts";
import { asFields, asText, type Fields } from "../../system/mod.ts";
import { encodeEventWith, type Handler, type Registration } from "../common/mod.ts";
import { SHELL_TOOLS, TOOL_NAMES } from "./names.ts";

/** A hook's output as the client understands it. A field is empty if the hook did not set it. */
export interface HeardReply {
  /** For the agent. */
  context: string;
  /** Why the user is asked, or the call is refused. */
  permissionReason: string;
  /** For the user. */
  notice: string;
}

/** Turns our event into the input that Claude Code would send. */
export function encodeEvent(event: HookEvent): Fields {
  return encodeEventWith(encodeCall, event);
}

function encodeCall(call: ToolCall): Fields {
  if (call.kind === "shell") {
    return { tool_name: SHELL_TOOLS[call.dialect], tool_input: { command: call.line } };
  }
  if (call.kind !== "edit") return { tool_name: call.name };
  const [file] = call.files;
  return {
    tool_name: TOOL_NAMES.edit[0],
    tool_input: { file_path: file.path },
    tool_response: { originalFile: file.before },
  };
}

/** The handlers that the client starts for an event, and waits for. */
export function handlersFor(event: HookEvent, registrations: Registration<Handler>[]): Handler[] {
  const input = encodeEvent(event);
  const subject = asText(input.tool_name ?? input.source);
  return registrations
    .filter((registration) => registration.event === input.hook_event_name)
    .filter(({ matcher, handler }) => fitsMatcher(matcher, subject) && !handler.asyncRewake)
    .map(({ handler }) => handler);
}

const LIST_OF_NAMES = /^[\w|]+$/;

/**
 * The client reads a matcher of plain names, such as `Edit|Write`, as a list, and any other as a regular expression.
 */
function fitsMatcher(matcher: string | undefined, subject: string): boolean {
  if (!matcher) return true;
  return LIST_OF_NAMES.test(matcher) ? matcher.split("|").includes(subject) : new RegExp(matcher).test(subject);
}

/** Reads what a hook has printed. */
export function decodeReply(stdout: string): HeardReply {
  const output = asFields(JSON.parse(stdout || "{}"));
  const specific = asFields(output.hookSpecificOutput);
  return {
    context: asText(specific.additionalContext ?? output.reason),
    permissionReason: asText(specific.permissionDecisionReason),
    notice: asText(output.systemMessage),
  };
}
