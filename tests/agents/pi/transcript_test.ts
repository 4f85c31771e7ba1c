import { piTranscript } from "../../../lib/agents/pi/transcript.ts";
import { testRows } from "../../support/rows.ts";

const message = (role, content, more) => ({ type: "message", id: "m", message: { role, content, ...more } });
const said = (row) => piTranscript.entriesOf(row, 0).map(({ kind, key, text }) => [kind, key, text]);

const EDIT = { type: "toolCall", id: "t", name: "edit", arguments: { path: "a.md" } };

testRows("what a row of Pi says", said, [
  ["a prompt", message("user", "Hello"), [["prompt", "m", "Hello"]]],
  ["an answer", message("assistant", [{ type: "text", text: "Yes" }]), [["answer", "m", "Yes"]]],
  ["an edit", message("assistant", [EDIT]), [["file", "t", "a.md"]]],
  ["a failed call", message("toolResult", "x", { toolCallId: "t", isError: true }), [["failed", "t", ""]]],
  ["a tool's output", message("toolResult", "x"), []],
  ["a summary", { type: "compaction", id: "c", summary: "So far" }, [["compaction", "c", "So far"]]],
  ["a hook's context", { type: "custom_message", content: "a" }, [["injected", "@0", "a"]]],
  ["a row of Claude Code", { type: "user", message: { role: "user", content: "Hello" } }, []],
]);

const headOf = (row) => [piTranscript.sessionOfRow(row), piTranscript.workingFolderOfRow(row)];

testRows("the session and working folder that a row of Pi tells", headOf, [
  ["the first row", { type: "session", id: "s", cwd: "/v" }, ["s", "/v"]],
  ["any other", message("user", "Hello"), ["", ""]],
]);
