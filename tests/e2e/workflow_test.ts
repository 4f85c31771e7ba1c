import { equal, has, lacks } from "../support/assert.ts";
import { working } from "../support/working.ts";
import { claude, runs, writes } from "./claude.ts";

Deno.test("an edit opens a task, Stop is blocked, and the fix lets the agent stop", async () => {
  const { pc, root, git } = await working("{ presets: verify, gates: [commit, tasks] }");
  await using session = claude(pc, root, [
    runs("echo 'print(1)' > a.py"),
    { text: "Done." },
    runs("git add a.py && git commit -qm a"),
    { text: "[CODE-VERIFY-PASS]" },
  ]);
  await session.say("Write code");
  has(session.requests[1].fresh, "Task before you stop");
  has(session.requests[2].fresh, /Commit your changes[^]*a\.py[^]*verify it/);
  equal([session.requests.length, await git("status", "--porcelain")], [4, ""]);
});

Deno.test("an agent that never complies still stops, and the session beside it is left alone", async () => {
  const { pc, root } = await working("{ presets: verify, gates: [commit, tasks] }");
  await using reader = claude(pc, root, [runs("ls")]);
  await using writer = claude(pc, root, [
    writes(`${root}/a.py`, ""),
    { text: "No." },
    runs("true"),
    { text: "No." },
    runs("true"),
  ]);
  await writer.say("Write code");
  equal(writer.requests.filter(({ fresh }) => fresh.includes("Commit your changes")).length, 2);
  has(writer.hookOutput(), "asked twice");
  lacks(await reader.say("Look"), "verify it", "Commit your");
  equal(reader.requests.length, 2);
});

Deno.test("the loop ends by its marker and by its limit", async () => {
  const { pc, root } = await working("{ loop: true, loop_rounds: 4 }");
  await using session = claude(pc, root, [{ text: "Half." }, { text: "[RALPH-DONE]" }]);
  await session.say("ralph: tidy");
  equal(session.requests.length, 2);
  has(await session.say("ralph: tidy"), "Round 4 of 4");
  equal(session.requests.length, 6);
});

Deno.test("autosave commits an edit and a command's output", async () => {
  const { pc, root, git } = await working("{ autosave: true }");
  await using session = claude(pc, root, [writes(`${root}/a.md`, "a"), runs("cp a.md b.md; false")]);
  await session.say("Write");
  equal(await git("log", "--format=%s"), "Autosave: b.md\nAutosave: a.md\nstart");
});
