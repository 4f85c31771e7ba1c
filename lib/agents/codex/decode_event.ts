// Lenient on purpose: the client adds and changes fields between releases, and one odd field must not kill a hook.
import type { EventDetails, EventKind, HookEvent } from "../../protocol/event.ts";
import type { ToolCall } from "../../protocol/tool_call.ts";
import { asFields, asText, type Fields } from "../../system/json_fields.ts";
import { kindOfEvent, MCP_PREFIX, startSource } from "../common/event_names.ts";
import { patchCall } from "../common/patch_call.ts";
import { complains, shellCallIn } from "../common/shell_call.ts";
import { PATCH_TOOL, SHELL_TOOL } from "./names.ts";
import { decodeCodexPrompt } from "./prompts.ts";

/** Codex's input to a hook as an event of ours. For a call, its `cwd` is the folder in which that call starts. */
export function decodeCodexEvent(input: Fields, assumedKind: EventKind): HookEvent | undefined {
  const kind = kindOfEvent(input, assumedKind);
  const fromSubagent = asText(input.agent_id) !== "";
  const details = kind && detailsOf(kind, input, fromSubagent);
  if (!details) return undefined;
  return {
    sessionId: asText(input.session_id),
    // A subagent has turns and a transcript of its own, but works for the session's latest prompt.
    turnId: fromSubagent ? "" : asText(input.turn_id),
    transcriptPath: fromSubagent ? "" : asText(input.transcript_path),
    cwd: asText(input.cwd),
    fromSubagent,
    ...details,
  };
}

function detailsOf(kind: EventKind, input: Fields, fromSubagent: boolean): EventDetails | undefined {
  const answer = asText(input.last_assistant_message);
  switch (kind) {
    case "beforeTool":
    case "toolFailed":
      return { kind, call: decodeCall(input) };
    case "afterTool":
      // It comes after a failed command too, with the output and no exit code.
      return { kind, call: decodeCall(input), mayHaveFailed: complains(asText(input.tool_response)) };
    case "subagentStop":
      return { kind, agentType: asText(input.agent_type), answer };
  }

  // A subagent's prompts and compactions are not the session's.
  if (fromSubagent) return undefined;
  switch (kind) {
    case "start":
      return { kind, source: startSource(input) };
    case "prompt":
      return { kind, prompt: decodeCodexPrompt(asText(input.prompt)) };
    case "stop":
      return { kind, answer, hasBackgroundWork: false };
    case "afterCompact":
      // Only the transcript has it.
      return { kind, summary: "" };
    default:
      return { kind };
  }
}

function decodeCall(input: Fields): ToolCall {
  const id = asText(input.tool_use_id);
  const name = asText(input.tool_name);
  const cwd = asText(input.cwd);
  const command = asText(asFields(input.tool_input).command);
  if (name === PATCH_TOOL) return patchCall(id, command, cwd);
  if (name === SHELL_TOOL) return shellCallIn(cwd, id, command);
  const subject = JSON.stringify(input.tool_input ?? {});
  return { kind: name.startsWith(MCP_PREFIX) ? "external" : "other", id, name, subject };
}
