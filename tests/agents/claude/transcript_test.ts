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

const result = (content, more) => ({ type: "tool_result", tool_use_id: "t", content, ...more });
const beside = (text) => [result("a.md"), { type: "text", text }];
const REFUSAL = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nNo";
const ANSWERS = 'User has answered your questions: "When?"="May", "Who?"="Me". You can now continue.';
const refused = result(REFUSAL, { is_error: true });

testRows("the user's words in a row with a tool's result", said, [
  ["on refusing a call", user([refused], { userFeedback: "Not" }), [["failed", "t", ""], ["prompt", "u", "Not"]]],
  ["on refusing one, in an older client", user([refused]), [["failed", "t", ""], ["prompt", "u", "No"]]],
  ["beside the result", user(beside("and skip b")), [["prompt", "u", "and skip b"]]],
  [
    "the answers to questions",
    user([result("x")], { toolUseResult: { questions: [], answers: { "When?": "May", "Who?": ["Me", "You"] } } }),
    [["prompt", "u", "When? May\nWho? Me, You"]],
  ],
  ["answers that only the result's text has", user([result(ANSWERS)]), [["prompt", "u", "When? May\nWho? Me"]]],
  [
    "none in a command's output that reads like answers",
    user([result(ANSWERS)], { toolUseResult: { stdout: "" } }),
    [],
  ],
  ["none in an output that reads like a refusal", user([result(REFUSAL)]), []],
  ["none in a reminder", user(beside("<system-reminder>x</system-reminder>")), []],
  ["none in an interruption", user(beside("[Request interrupted by user for tool use]")), []],
]);

Deno.test("what an editor adds to a prompt is not stored", () => {
  equal(said(user('Hello\n\n<editor_selection path="a.md">\nx\n</editor_selection>')), [["prompt", "u", "Hello"]]);
});
