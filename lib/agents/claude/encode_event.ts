import type { HookEvent } from "../../protocol/event.ts";
import type { ToolCall } from "../../protocol/tool_call.ts";
import type { Fields } from "../../system/json_fields.ts";
import { EVENT_NAMES, SHELL_TOOLS, TOOL_NAMES } from "./names.ts";

/** An event of ours as Claude Code would send it. `doctor` and the demo start hooks with these. */
export function encodeEvent(event: HookEvent): Fields {
  const input: Fields = { hook_event_name: EVENT_NAMES[event.kind], session_id: event.sessionId, cwd: event.cwd };
  if (event.kind === "start") input.source = event.source;
  if (event.kind === "prompt") input.prompt = event.prompt.text;
  return "call" in event ? { ...input, ...encodeCall(event.call) } : input;
}

function encodeCall(call: ToolCall): Fields {
  if (call.kind === "shell") {
    return { tool_name: SHELL_TOOLS[call.dialect], tool_use_id: call.id, tool_input: { command: call.line } };
  }
  if (call.kind !== "edit") return { tool_name: call.name, tool_use_id: call.id };
  const [file] = call.files;
  return {
    tool_name: TOOL_NAMES.edit[0],
    tool_use_id: call.id,
    tool_input: { file_path: file.path },
    tool_response: { originalFile: file.before },
  };
}
