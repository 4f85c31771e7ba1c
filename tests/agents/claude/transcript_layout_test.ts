import { claudeTranscript } from "../../../lib/agents/claude/transcript.ts";
import { assert, equal } from "../../support/assert.ts";
import { testRows } from "../../support/rows.ts";
import { scratch, WINDOWS, write } from "../../support/scratch.ts";

const UUID = "0b9c1c6e-2f0a-4c57-9d3e-5a1f7c2b8e44";

testRows("the session that a file is named after", claudeTranscript.layout.sessionOfPath, [
  ["an id", `/p/${UUID}.jsonl`, UUID],
  ["a renamed file", "/p/backup.jsonl", ""],
]);

testRows("whether a file holds a subagent's work", claudeTranscript.layout.isOfSubagent, [
  ["in its folder", "-v/s/subagents/a.jsonl", true],
  ["in a project with a like name", "-v-subagents/s.jsonl", false],
]);

Deno.test("the sessions that may have been started below a folder are those of projects named so", () => {
  const names = ["-my-vault/own.jsonl", "-My-vault-sub/a.jsonl", "-My-vault-sub/notes.md", "-my-vaults/b.jsonl"];
  const projects = write(scratch(), Object.fromEntries(names.map((name) => [name, ""])));
  equal(claudeTranscript.layout.startedBelow("/my vault", `${projects}/-my-vault/own.jsonl`), {
    files: [{ session: "a", path: `${projects}/-My-vault-sub/a.jsonl` }],
    unreadable: [],
  });
});

Deno.test("looking for a session's transcript", { ignore: WINDOWS }, async (t) => {
  const projects = write(scratch(), { "-a/x.jsonl": "", "-b/s.jsonl": "" });
  const find = (session) => claudeTranscript.layout.findSession(projects, session);

  await t.step("finds it in any project", () => equal(find("s"), `${projects}/-b/s.jsonl`));
  await t.step("finds none for an unknown one", () => equal(find("unknown"), ""));
  await t.step("takes no path for an id", () => equal(find("../-b/s"), ""));
  Deno.symlinkSync(`${projects}/-loop`, `${projects}/-loop`);
  await t.step("finds it beside an unreadable project", () => equal(find("s"), `${projects}/-b/s.jsonl`));
  await t.step("does not call it missing then", () => assert.throws(() => find("unknown"), /-loop/));
});
