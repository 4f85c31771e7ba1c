// Claude Code's own side of a hook, for the demo: which handlers it starts for an event, and how it reads their output.
import type { HookEvent } from "../../protocol/event.ts";
import { asFields, asText } from "../../system/json_fields.ts";
import type { Handler, Registration } from "../common/settings_text.ts";
import { encodeEvent } from "./encode_event.ts";

/** What the client makes of a hook's output. What the hook does not say is empty. */
export interface HeardReply {
  /** For the agent. */
  context: string;
  /** Why the user is asked, or the call is refused. */
  permissionReason: string;
  /** For the user. */
  notice: string;
}

const LIST_OF_NAMES = /^[\w|]+$/;

/** The handlers that the client starts for an event, and waits for. */
export function handlersFor(event: HookEvent, registrations: Registration<Handler>[]): Handler[] {
  const input = encodeEvent(event);
  const subject = asText(input.tool_name ?? input.source);
  return registrations
    .filter((registration) => registration.event === input.hook_event_name)
    .filter(({ matcher, handler }) => fitsMatcher(matcher, subject) && !handler.asyncRewake)
    .map(({ handler }) => handler);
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

/** A matcher of plain names is a list. Any other is a regular expression. */
function fitsMatcher(matcher: string | undefined, subject: string): boolean {
  if (!matcher) return true;
  return LIST_OF_NAMES.test(matcher) ? matcher.split("|").includes(subject) : new RegExp(matcher).test(subject);
}
