import { claudeTranscript } from "../../../lib/agents/claude/transcript.ts";
import { equal } from "../../support/assert.ts";
import { testRows } from "../../support/rows.ts";

const user = (content, more) => ({ type: "user", uuid: "u", message: { content }, ...more });
const assistant = (content, model) => ({ type: "assistant", uuid: "a", message: { content, model } });
const said = (row) => claudeTranscript.entriesOf(row, 0).map(({ kind, key, text }) => [kind, key, text]);

const EDIT = { type: "tool_use", id: "t", name: "Edit", input: { file_path: "/v/a.md" } };
const command = (name, args) => `<command-name>${name}</command-name><command-args>${args}</command-args>`;

testRows("what a row of Claude Code says", said, [
  ["a prompt", user("Hello"), [["prompt", "u", "Hello"]]],
  ["a prompt with added context", user("<system-reminder>x</system-reminder>Hello"), [["prompt", "u", "Hello"]]],
  ["a prompt typed meanwhile", { attachment: { type: "queued_command", prompt: "Wait" } }, [["prompt", "@0", "Wait"]]],
  ["a slash command", user(command("/daily", "today")), [["prompt", "u", "/daily today"]]],
  ["a command of the client", user(command("/clear", "")), []],
  ["a turn of the client", user("<task-notification>x</task-notification>"), [["prompt", "u", ""]]],
  ["an interruption", user("[Request interrupted by user]"), []],
  ["a skill's text", user("x", { isMeta: true }), []],
  ["a subagent's row", user("x", { isSidechain: true }), []],
  ["an answer", assistant([{ type: "text", text: "Yes" }]), [["answer", "a", "Yes"]]],
  ["an answer by the client", assistant("No response", "<synthetic>"), []],
  ["an edit", assistant([EDIT]), [["file", "t", "/v/a.md"]]],
  ["a failed call", user([{ type: "tool_result", tool_use_id: "t", is_error: true }]), [["failed", "t", ""]]],
  ["a tool's output", user([{ type: "tool_result", tool_use_id: "t", content: "x" }]), []],
  ["a summary", user("<summary>So far</summary>", { isCompactSummary: true }), [["compaction", "u", "So far"]]],
  ["a hook's context", { attachment: { type: "hook_additional_context", content: ["a"] } }, [["injected", "@0", "a"]]],
  ["a row of Pi", { type: "message", message: { role: "user", content: "Hello" } }, []],
]);

Deno.test("a row of Claude Code tells", async (t) => {
  const row = { sessionId: "s", cwd: "/v/sub" };
  await t.step("its session", () => equal(claudeTranscript.sessionOfRow(row), "s"));
  await t.step("its working folder", () => equal(claudeTranscript.workingFolderOfRow(row), "/v/sub"));
});
