import type { HookEvent } from "../../protocol/event.ts";
import type { ToolCall } from "../../protocol/tool_call.ts";
import type { Fields } from "../../system/json_fields.ts";
import { encodeEventWith } from "../common/encode_event_with.ts";
import { SHELL_TOOLS, TOOL_NAMES } from "./names.ts";

/** An event of ours as Claude Code would send it. `doctor` and the demo start hooks with these. */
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
