import { equal, has, lacks } from "../../support/assert.ts";
import { remembering, REPORT } from "../../support/memory.ts";
import { fixture, payload } from "../../support/scratch.ts";

Deno.test("capture of a real transcript", async (t) => {
  const { root, append, fire, texts, bytes, json } = await remembering();
  append("s", fixture("payloads/transcript.jsonl").replaceAll('"/vault', `"${root}`));
  for (const name of ["Stop", "Stop", "SessionEnd"]) {
    await fire(name, "s", { last_assistant_message: "You are welcome." });
  }

  await t.step("stores prompts, answers and files", () => {
    equal(texts("s").filter((text) => !text.includes("Summary:")), [
      "Write a note about beta",
      "I will write it.",
      "Notes/b.md",
      "Wrote Notes/b.md.",
      "Notes/b.md",
      "Linked it to [[a]].",
      "Research gamma",
      "The research is running.",
      "Gamma is the third Greek letter.",
      "/daily today",
      "Daily note done.",
      "Wait for this",
      "Thanks",
      "You are welcome.",
    ]);
  });
  await t.step("stores nothing that was injected", () => {
    lacks(bytes(), "related: [[a]]", "backlink", "task-notification", "base directory");
  });
  await t.step("gives a summary that passes over the thanks", async () => {
    const [{ asked, outcome, files, status }] = (await json("list")).sessions;
    equal([asked, outcome, files, status], ["Write a note about beta", "Daily note done.", ["Notes/b.md"], "closed"]);
  });
});

Deno.test("the life of a session", async (t) => {
  const { talk, fire, append, json, texts, recall } = await remembering();
  const status = async () => (await json("show", "s")).status;
  await talk("s", [["Pick a pump for the cistern", "The Gardena pump."]]);

  await t.step("it is not reminded of its own turns", async () => {
    equal(await recall("Which pump for the cistern?", "s"), "");
  });
  await t.step("it stays open over a compaction, with one copy of the client's summary", async () => {
    await fire("PreCompact", "s");
    await fire("SubagentStop", "s", { ...payload("SubagentStop.compaction", ""), last_assistant_message: REPORT });
    await fire("PostCompact", "s", { compact_summary: "<summary>We chose a pump.</summary>" });
    const row = { type: "user", isCompactSummary: true, message: { content: "Summary:\nWe chose a pump.\nGo on" } };
    append("s", `${JSON.stringify(row)}\n`);
    equal((await fire("SessionStart", "s", { source: "compact" })).silent, true);
    equal([await status(), texts("s").slice(3), (await json("list")).learnings], ["open", ["We chose a pump."], []]);
  });
  await t.step("after that, it is reminded of its earlier turns", async () => {
    has(await recall("Which pump for the cistern?", "s"), "Gardena");
  });
  await t.step("its end closes it, though a late Stop follows", async () => {
    await fire("SessionEnd", "s");
    await fire("Stop", "s");
    equal(await status(), "closed");
  });
  await t.step("resuming opens it again", async () => {
    await fire("SessionStart", "s", { source: "resume" });
    equal(await status(), "open");
  });
});

Deno.test("a subagent's substantial report", async (t) => {
  const { fire, json } = await remembering();
  const report = (text) => fire("SubagentStop", "s", { agent_type: "Explore", last_assistant_message: text });

  await t.step("becomes a learning, once", async () => {
    for (const text of ["Done.", REPORT, REPORT.replace("twelve", "about twelve")]) await report(text);
    const { learnings } = await json("list");
    equal(learnings.map(({ category, confidence, text }) => [category, confidence, text]), [["research", 0.6, REPORT]]);
  });
  await t.step("is not learned again once it is forgotten", async () => {
    await json("forget", "learning-1");
    await report(REPORT);
    equal((await json("list")).learnings, []);
  });
});
