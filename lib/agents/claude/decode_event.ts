// Lenient on purpose: the client adds and changes fields between releases, and one odd field must not kill a hook.
import type { EventDetails, EventKind, HookEvent } from "../../protocol/event.ts";
import { asFields, asFieldsList, asText, type Fields } from "../../system/json_fields.ts";
import { kindOfEvent, startSource } from "../common/event_names.ts";
import { decodePrompt, plainSummary } from "./decode_text.ts";
import { decodeToolCall } from "./decode_tool_call.ts";

const ENDED_TASK_STATES = ["completed", "failed", "killed", "stopped"];

/** Claude Code's input to a hook as an event of ours. */
export function decodeEvent(input: Fields, assumedKind: EventKind): HookEvent | undefined {
  const kind = kindOfEvent(input, assumedKind);
  const details = kind && detailsOf(kind, input);
  if (!details) return undefined;
  return {
    sessionId: asText(input.session_id),
    turnId: asText(input.prompt_id),
    cwd: asText(input.cwd),
    transcriptPath: asText(input.transcript_path),
    fromSubagent: asText(input.agent_id) !== "",
    ...details,
  };
}

function detailsOf(kind: EventKind, input: Fields): EventDetails | undefined {
  const answer = asText(input.last_assistant_message);
  const durationMs = typeof input.duration_ms === "number" ? input.duration_ms : undefined;
  switch (kind) {
    case "start":
      return { kind, source: startSource(input) };
    case "prompt":
      return { kind, prompt: decodePrompt(asText(input.prompt)) };
    case "beforeTool":
      return { kind, call: decodeToolCall(input) };
    case "afterTool": {
      // For a command in the background, this event comes as soon as it has started.
      const goesOnInBackground = asText(asFields(input.tool_response).backgroundTaskId) !== "";
      return { kind, call: decodeToolCall(input), durationMs, goesOnInBackground };
    }
    case "toolFailed":
      return { kind, call: decodeToolCall(input), durationMs };
    case "stop":
      return { kind, answer, hasBackgroundWork: asFieldsList(input.background_tasks).some(isRunning) };
    case "subagentStop": {
      // The summariser of a compaction ends as a subagent without a type. Its text is no answer.
      const agentType = asText(input.agent_type);
      return agentType ? { kind, agentType, answer } : undefined;
    }
    case "afterCompact":
      return { kind, summary: plainSummary(asText(input.compact_summary)) };
    default:
      return { kind };
  }
}

function isRunning(task: Fields): boolean {
  return !ENDED_TASK_STATES.includes(asText(task.status));
}
