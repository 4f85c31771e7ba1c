import { equal, has, lacks } from "../../support/assert.ts";
import { CONFIG, payload, write } from "../../support/scratch.ts";
import { NO_GIT, working } from "../../support/working.ts";

const plain = (config, files) => working(config, files, { repository: false });

Deno.test("the gates give all reasons in order, for this session's changes alone", NO_GIT, async () => {
  const { root, git, fire, edit, shell, stop, prompt, session } = await working(
    "{ gates: [tasks, links, docs, commit], presets: verify, skills: { commit: committer } }",
    { "README.md": "", "Old.md": "[[Never]] [[Target]]", "Sub/Target.md": "", "CLAUDE.md": "[[Was dead]]" },
  );
  await fire("SessionStart");
  write(root, { "User.md": "[[User's]]" });
  await session("s2").edit("Other.md", "[[Other's]]");
  await shell("ls", () => write(root, { "Obsidian.md": "" }));
  equal((await stop()).silent, true);

  await shell(
    "python make.py",
    () => (write(root, { "gen.py": "" }), Deno.removeSync(`${root}/Sub`, { recursive: true })),
  );
  await edit("Old.md", "[[Never]] [[Target]] [[Readmee]]");
  await edit("CLAUDE.md", "[[Was dead]] @gone.md");
  const { reason } = await stop();
  has(
    reason,
    /Commit your[^]*committer[^]*- gen.py[^]*docs did not[^]*dead links[^]*@gone.md[^]*\[\[Target\]\][^]*\[\[Readmee\]\][^]*verify it/,
  );
  lacks(reason, "User", "Other", "Obsidian", "Never", "Was dead");

  for (const path of ["Old.md", "CLAUDE.md", "README.md"]) await edit(path, "fine");
  await git(
    "commit",
    "-m",
    "x",
    "--",
    ...await git("add", "gen.py").then(() => ["gen.py", "Old.md", "CLAUDE.md", "README.md", "Sub"]),
  );
  write(root, { "Old.md": "The user goes on." });
  await prompt("go");
  equal((await stop("[CODE-VERIFY-PASS]")).silent, true);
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
