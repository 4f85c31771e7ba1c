import type { HookEvent } from "../../protocol/event.ts";
import type { ToolCall } from "../../protocol/tool_call.ts";
import type { Fields } from "../../system/json_fields.ts";
import { EVENT_NAMES } from "./event_names.ts";

/** An event of ours as a client would send it. The clients differ only in their tools. */
export function encodeEventWith(encodeCall: (call: ToolCall) => Fields, event: HookEvent): Fields {
  const input: Fields = { hook_event_name: EVENT_NAMES[event.kind], session_id: event.sessionId, cwd: event.cwd };
  if (event.kind === "start") input.source = event.source;
  if (event.kind === "prompt") input.prompt = event.prompt.text;
  return "call" in event ? { ...input, tool_use_id: event.call.id, ...encodeCall(event.call) } : input;
}
