import type { EventDetails, HookEvent } from "../protocol/event.ts";
import type { ToolCall } from "../protocol/tool_call.ts";
import type { Trigger } from "../protocol/trigger.ts";
import { nativePath } from "../system/native_path.ts";

const SAMPLE_COMMAND = "git status";

/** A harmless event that sets off a trigger. */
export function sampleEvent(trigger: Trigger, root: string): HookEvent {
  const base = { sessionId: "doctor", turnId: "", cwd: nativePath(root), transcriptPath: "", fromSubagent: false };
  return { ...base, ...sampleDetails(trigger, root) };
}

function sampleDetails(trigger: Trigger, root: string): EventDetails {
  const kind = trigger.event;
  switch (kind) {
    case "start":
      return { kind, source: trigger.sources?.[0] ?? "startup" };
    case "prompt":
      return { kind, prompt: { text: "Which notes need a review?", kind: "request" } };
    case "beforeTool":
    case "afterTool":
    case "toolFailed":
      return { kind, call: sampleCall(trigger, root) };
    case "stop":
      return { kind, answer: "", hasBackgroundWork: false };
    case "subagentStop":
      return { kind, agentType: "doctor", answer: "" };
    case "afterCompact":
      return { kind, summary: "" };
    default:
      return { kind };
  }
}

/** A command where the hook takes one, since that loads more of it. */
function sampleCall(trigger: Trigger, root: string): ToolCall {
  const call = { id: "doctor", name: "doctor", subject: "" };
  if (trigger.tools?.includes("shell") ?? true) {
    return { ...call, kind: "shell", dialect: "bash", line: SAMPLE_COMMAND };
  }
  return { ...call, kind: "edit", files: [{ path: `${root}/doctor.md`, overwrites: true }] };
}
