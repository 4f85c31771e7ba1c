import { decodeEvent } from "../../../lib/agents/claude/adapter.ts";
import { equal } from "../../support/assert.ts";
import { testRows } from "../../support/rows.ts";
import { payload } from "../../support/scratch.ts";

const recorded = (name) => payload(name, "/vault");

/** An event without the fields that all events share, and with only the tool's name for its call. */
function detailsOf(input) {
  const event = decodeEvent(input, "start");
  if (!event) return undefined;
  for (const field of ["sessionId", "turnId", "cwd", "transcriptPath", "fromSubagent"]) delete event[field];
  return event.call ? { ...event, call: event.call.name } : event;
}

Deno.test("decodeEvent() takes what every event tells", () => {
  const { sessionId, turnId, cwd, transcriptPath, fromSubagent } = decodeEvent(recorded("Stop"), "start");
  equal({ sessionId, turnId, cwd, transcriptPath, fromSubagent }, {
    sessionId: "8dfa3b2d-5512-4c16-a1f6-7d29b423adab",
    turnId: "a21046fc-c9a4-4e51-a30f-900c474527f3",
    cwd: "/vault",
    transcriptPath: "/home/user/.claude/projects/-vault/8dfa3b2d-5512-4c16-a1f6-7d29b423adab.jsonl",
    fromSubagent: false,
  });
});

Deno.test("decodeEvent() knows a subagent by its id", () => {
  equal(decodeEvent(recorded("SubagentStop"), "start").fromSubagent, true);
});

const RECORDED = [
  ["SessionStart.startup", { kind: "start", source: "startup" }],
  ["SessionStart.fork", { kind: "start", source: "fork" }],
  ["UserPromptSubmit", { kind: "prompt", prompt: { text: "Write a note about beta", kind: "request" } }],
  ["UserPromptSubmit.slash", { kind: "prompt", prompt: { text: "/daily today", kind: "command" } }],
  ["PreToolUse.Bash", { kind: "beforeTool", call: "Bash" }],
  ["PostToolUse.Edit", { kind: "afterTool", call: "Edit", durationMs: 13, goesOnInBackground: false }],
  ["PostToolUseFailure.Bash", { kind: "toolFailed", call: "Bash", durationMs: 51 }],
  ["Stop", { kind: "stop", answer: "Wrote Notes/b.md.", hasBackgroundWork: false }],
  ["Stop.background", { kind: "stop", answer: "The research is running.", hasBackgroundWork: true }],
  ["StopFailure", { kind: "stopFailed" }],
  ["Interrupt", { kind: "interrupt" }],
  ["SubagentStop", { kind: "subagentStop", agentType: "general-purpose", answer: "Gamma is the third letter." }],
  ["SubagentStop.compaction", undefined],
  ["PreCompact.manual", { kind: "beforeCompact" }],
  ["PostCompact.manual", { kind: "afterCompact", summary: "We wrote beta." }],
  ["SessionEnd.other", { kind: "end" }],
  ["Notification.idle_prompt", undefined],
];

testRows("decodeEvent() on a recorded", detailsOf, RECORDED.map(([name, details]) => [name, recorded(name), details]));

testRows("decodeEvent() takes for the client's own turn", (input) => detailsOf(input).prompt.kind, [
  ["a wake-up", recorded("UserPromptSubmit.rewake"), "machine"],
  ["a background agent's report", recorded("UserPromptSubmit.task-notification"), "machine"],
  [
    "no prompt that only mentions a tag",
    { ...recorded("UserPromptSubmit"), prompt: "Is <bash-input> ours?" },
    "request",
  ],
]);

testRows("decodeEvent() on", detailsOf, [
  ["an input that names no event gives the assumed one", {}, { kind: "start", source: "startup" }],
  ["an unknown source", { hook_event_name: "SessionStart", source: "new" }, { kind: "start", source: "startup" }],
  [
    "background tasks that have all ended",
    { hook_event_name: "Stop", background_tasks: [{ status: "completed" }, { status: "killed" }] },
    { kind: "stop", answer: "", hasBackgroundWork: false },
  ],
  [
    "a command that goes on in the background",
    { hook_event_name: "PostToolUse", tool_name: "Bash", tool_response: { backgroundTaskId: "b1" }, duration_ms: 4 },
    { kind: "afterTool", call: "Bash", durationMs: 4, goesOnInBackground: true },
  ],
  [
    "fields of other types",
    { hook_event_name: "PostToolUse", tool_name: [], tool_input: null, duration_ms: "13" },
    { kind: "afterTool", call: "", durationMs: undefined, goesOnInBackground: false },
  ],
  [
    "a summary after the model's reasoning",
    { hook_event_name: "PostCompact", compact_summary: "<analysis>Hm.\n</analysis><summary>Done.</summary>" },
    { kind: "afterCompact", summary: "Done." },
  ],
]);
