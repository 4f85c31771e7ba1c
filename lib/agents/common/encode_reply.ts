import type { Messages } from "../../messages/en.ts";
import type { Output } from "../../protocol/adapter.ts";
import type { EventKind } from "../../protocol/event.ts";
import { noticeText, type Reply, withinBudget } from "../../protocol/reply.ts";
import type { Fields } from "../../system/json_fields.ts";
import { EVENT_NAMES } from "./event_names.ts";

/** A reply as the client reads it: one JSON object, or nothing. */
export function encodeReply(kind: EventKind, reply: Reply, messages: Messages): Output {
  // A hook in the background wakes the agent by exit 2, with its stderr.
  if (reply.wake) return { stderr: withinBudget(reply.wake, messages), exitCode: 2 };

  const fields = replyFields(kind, reply, messages);
  return Object.keys(fields).length > 0 ? { stdout: JSON.stringify(fields) } : {};
}

/** The object that carries a reply. To Codex, any other key would void it all. */
export function replyFields(kind: EventKind, reply: Reply, messages: Messages): Fields {
  const output: Fields = {};
  const specific: Fields = {};
  const context = withinBudget([...reply.standing ?? [], ...reply.context ?? []], messages);
  if (context && kind === "stop") {
    // Older clients refuse `additionalContext` at a stop.
    output.decision = "block";
    output.reason = context;
  } else if (context) {
    specific.additionalContext = context;
  }
  if (reply.permission) {
    specific.permissionDecision = reply.permission.decision;
    specific.permissionDecisionReason = withinBudget(reply.permission.reason, messages);
  }
  // Without the event's name the client rejects this part.
  if (Object.keys(specific).length > 0) output.hookSpecificOutput = { hookEventName: EVENT_NAMES[kind], ...specific };

  const notice = noticeText(reply, messages);
  if (notice) output.systemMessage = notice;
  return output;
}
