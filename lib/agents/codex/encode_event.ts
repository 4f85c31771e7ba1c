import type { HookEvent } from "../../protocol/event.ts";
import type { ToolCall } from "../../protocol/tool_call.ts";
import type { Fields } from "../../system/json_fields.ts";
import { encodeEventWith } from "../common/encode_event_with.ts";
import { PATCH_TOOL, SHELL_TOOL } from "./names.ts";

/** An event of ours as Codex would send it. */
export function encodeCodexEvent(event: HookEvent): Fields {
  return encodeEventWith(encodeCall, event);
}

function encodeCall(call: ToolCall): Fields {
  if (call.kind === "shell") return { tool_name: SHELL_TOOL, tool_input: { command: call.line } };
  if (call.kind !== "edit") return { tool_name: call.name };
  const patch = ["*** Begin Patch", ...call.files.map((file) => `*** Update File: ${file.path}`), "*** End Patch"];
  return { tool_name: PATCH_TOOL, tool_input: { command: patch.join("\n") } };
}
