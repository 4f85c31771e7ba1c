import { equal, has, lacks } from "../../support/assert.ts";
import { CONFIG, payload, write } from "../../support/scratch.ts";
import { working } from "../../support/working.ts";

const plain = (config, files) => working(config, files, { repository: false });

Deno.test("a rule reminds, with a cooldown; a task is told once, shown at prompts, and closed by what it names", async () => {
  const { edit, prompt, stop, shell, session } = await plain(`
  rules:
    - { id: tax, when: { text: steuer }, remind: Ask for the year. }
    - { id: index, when: { path: Projects }, task: "Index {path}.", skill: indexer, done: { tool: Bash, text: reindex } }`);
  has((await prompt("Meine Steuer")).context, "Ask for the year.");
  equal((await prompt("Meine Steuer")).silent, true);
  has((await edit("Projects/a.md")).context, "Index Projects/a.md. Use the skill indexer.");
  equal((await edit("Projects/b.md")).silent, true);
  has((await prompt("more")).context, "Open tasks: 1", "Index Projects/a.md.");
  for (const other of [await session("s2").prompt("more"), await session("s2").stop()]) equal(other.silent, true);
  equal((await stop()).decision, "block");
  await shell("make reindex");
  equal((await stop()).silent, true);
});

Deno.test("verify closes on the newest marker, also a subagent's, and a later edit or failure reopens it", async () => {
  const { root, edit, stop, fire, prompt, shell } = await plain("{ presets: verify }");
  const blocks = async (answer) => (await prompt("go"), (await stop(answer)).decision === "block");
  equal((await edit("note.md")).silent, true);
  await edit("a.py");
  equal(await blocks("[CODE-VERIFY-PASS] then [CODE-VERIFY-FAIL]"), true);
  await fire("SubagentStop", { agent_type: "", last_assistant_message: "[CODE-VERIFY-PASS]" });
  equal(await blocks(), true);
  await fire("SubagentStop", {
    agent_type: "tester",
    last_assistant_message: "[CODE-VERIFY-FAIL], fixed: `[CODE-VERIFY-PASS]`",
  });
  equal([await blocks(), await blocks("[CODE-VERIFY-FAIL]"), await blocks("[CODE-VERIFY-PASS]")], [false, true, false]);
  has((await shell("echo 1 >> a.py", () => write(root, { "a.py": "changed" }))).context, "verify it");
});

Deno.test("the docs, research and companions presets open tasks that close when they are done", async () => {
  const { edit, call, prompt, root } = await plain(
    "{ presets: [docs, research, companions], docs: { 'tools/**': docs/tools.md } }",
  );
  has((await edit("tools/a.py")).context, "tools/a.py changed", "docs/tools.md");
  has((await call("WebFetch", { url: "x" })).context, "as a note");
  has((await edit(".claude/hooks/x.sh", "", "create")).context, "needs .claude/hooks/README.md");
  has((await prompt("go")).context, "Open tasks: 3");
  await call("Read", { file_path: `${root}/docs/tools.md` });
  await edit(".claude/hooks/README.md");
  equal((await prompt("go")).silent, true);
});

Deno.test("a banned phrase gets one correction at the next turn", async () => {
  const { stop, prompt } = await plain("{ banned_phrases: ['Let me check…'] }");
  for (const answer of ["`let me check`", "Let me checkout main"]) {
    equal([(await stop(answer)).silent, (await prompt("go")).silent], [true, true]);
  }
  equal((await stop("Well, let me\ncheck that.")).silent, true);
  has((await prompt("go")).context, "Let me check");
  equal((await prompt("go")).silent, true);
});

Deno.test("a reason blocks twice a turn; never for background work, an unchanged vault or an old task", async () => {
  const { root, edit, stop, prompt, call, session } = await plain("{ presets: [verify, research] }");
  await call("WebSearch", { query: "x" });
  equal((await stop()).silent, true);
  await edit("a.py");
  equal((await stop("", { background_tasks: payload("Stop.background", root).background_tasks })).silent, true);
  for (const _ of [1, 2]) has((await stop()).reason, "verify it", "as a note");
  await prompt("<task-notification>x</task-notification>");
  const third = await stop();
  equal([third.decision, (await stop()).silent], [undefined, true]);
  has(third.notice, "asked twice");
  await prompt("go");
  equal((await stop()).decision, "block");
  write(root, { [CONFIG]: "workflow: { presets: verify, task_hours: 0 }" });
  equal((await session("s1").stop()).silent, true);
});

Deno.test("the loop ends by its marker, its limit or a new prompt, and is off by default", async () => {
  const { root, prompt, stop, session } = await plain("{ loop: true, loop_rounds: 3 }");
  has((await prompt("ralph: tidy")).context, "[RALPH-DONE]");
  has((await stop()).reason, "Round 2 of 3");
  equal((await session("s2").stop()).silent, true);
  await prompt("<task-notification>x</task-notification>");
  has((await stop()).reason, "Round 3 of 3");
  has((await stop()).notice, "after 3 rounds");
  for (const end of [() => stop("All [RALPH-DONE]"), () => prompt("other")]) {
    await prompt("Ralph: tidy");
    equal([(await end()).silent, (await stop()).silent], [true, true]);
  }
  write(root, { [CONFIG]: "" });
  equal([(await prompt("ralph: tidy")).silent, (await stop()).silent], [true, true]);
});

Deno.test("stats joins suggestions and uses by prompt, and doctor says that git is off", async () => {
  const { prompt, call, stop, edit, cli } = await plain("{ presets: verify }", {
    ".claude/skills/tea/SKILL.md": '---\ndescription: Use for "tea"\n---',
  });
  await prompt("tea please");
  await call("Skill", { skill: "tea" });
  await prompt("more tea");
  await edit("a.py");
  await stop();
  await prompt("/tea now");
  await prompt("tea again");
  equal(JSON.parse((await cli("stats", "--json")).stdout), {
    prompts: 4,
    router: { suggested: 3, used: 1, hits: 1 },
    skills: [{ name: "tea", suggested: 3, used: 2, hits: 1 }],
    fired: [{ kind: "rule", name: "verify", count: 1 }, { kind: "gate", name: "tasks", count: 1 }],
  });
  const { stdout } = await cli("doctor");
  has(stdout, "no git repository", "All is well");
  lacks(stdout, "Problem");
});

Deno.test("the links gate works without git, blames no other session, and lets go once the user knows", async () => {
  const files = { "Old.md": "[[Gone]] [[Inner]]", "F/Inner.md": "", "A.md": "[[B]]", "B.md": "" };
  const { root, fire, shell, edit, stop, prompt, session } = await plain("{ gates: links }", files);
  await fire("SessionStart");
  await shell("rm -r F", () => Deno.removeSync(`${root}/F`, { recursive: true }));
  await edit("A.md", "[[B]] [[Gone]]");
  await session("s2").shell("rm B.md", () => Deno.removeSync(`${root}/B.md`));
  for (const _ of [1, 2]) {
    equal((await stop()).reason.split("\n").slice(1), ["- A.md:1 -> [[Gone]]", "- Old.md:1 -> [[Inner]]"]);
  }
  has((await stop()).notice, "links gate still finds");
  await prompt("What is two plus two?");
  equal((await stop()).silent, true);
});
