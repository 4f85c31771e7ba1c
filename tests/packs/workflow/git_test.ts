import { equal, has, lacks } from "../../support/assert.ts";
import { read, write } from "../../support/scratch.ts";
import { NO_GIT, working } from "../../support/working.ts";

const AUTOSAVE = "{ autosave: true, autosave_seconds: 0 }";
const committed = async (git) =>
  (await git("log", "--name-only", "--no-renames", "--format=", "--since=2021-01-01")).split("\n").filter(Boolean)
    .sort();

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
  await edit("Old.md", "[[Never]] [[Target]] [[Typo]]");
  await edit("CLAUDE.md", "[[Was dead]] @gone.md");
  const { reason } = await stop();
  has(
    reason,
    /Commit your[^]*committer[^]*- gen.py[^]*docs did not[^]*dead links[^]*@gone.md[^]*\[\[Target\]\][^]*\[\[Typo\]\][^]*verify it/,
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

Deno.test("autosave commits the agent's files and leaves the user's, staged or not", NO_GIT, async () => {
  const files = { "staged.md": "", "editing.md": "", "both.md": "", "old.md": "x", "a1.md": "", ".gitignore": "*.log" };
  const { root, git, edit, shell, session } = await working(AUTOSAVE, files);
  write(root, { "staged.md": "user" });
  await git("add", "staged.md");
  write(root, { "editing.md": "user", "both.md": "user", "a1.md": "user" });
  for (const path of ["a*.md", "-m $(x) Grün.md", "debug.log"]) equal((await edit(path)).silent, true);
  has((await edit("both.md", "user and agent")).notice, "both.md", "your own work");
  has((await edit(".env", "A=1")).notice, "secret");
  has((await edit("keys.md", `ghp_${"a1".repeat(18)}`)).notice, "secret");
  await shell("make", async () => {
    await git("mv", "old.md", "new.md");
    write(root, { "made.md": "", "editing.md": "Obsidian saves meanwhile" });
    await session("s2").fire("PreToolUse", { tool_name: "Write", tool_input: { file_path: `${root}/theirs.md` } });
    write(root, { "theirs.md": "" });
  });
  equal(await committed(git), ["-m $(x) Grün.md", "a*.md", "made.md", "new.md", "old.md"]);
  equal(
    await git("status", "--porcelain"),
    " M a1.md\n M both.md\n M editing.md\nM  staged.md\n?? .env\n?? keys.md\n?? theirs.md",
  );
});

Deno.test("autosave leaves alone a note that is being saved all the while", NO_GIT, async () => {
  const { root, git, edit, shell } = await working(AUTOSAVE, { "typing.md": "" });
  let text = "x";
  write(root, { "typing.md": text });
  const writer = setInterval(() => write(root, { "typing.md": text += "x" }), 5);
  for (const n of [1, 2, 3]) await edit(`e${n}.md`).then(() => shell("make", () => write(root, { [`s${n}.md`]: "" })));
  clearInterval(writer);
  equal([await committed(git), read(`${root}/typing.md`)], [
    ["e1.md", "e2.md", "e3.md", "s1.md", "s2.md", "s3.md"],
    text,
  ]);
});

Deno.test(
  "autosave keeps its pace, and picks up the rest at Stop unless the user has typed on or staged",
  NO_GIT,
  async () => {
    const { root, git, edit, stop } = await working("{ autosave: true }");
    for (const path of ["a.md", "b.md", "c.md", "d.md"]) await edit(path);
    await git("add", "d.md");
    equal(await committed(git), ["a.md"]);
    write(root, { "c.md": "the user types on" });
    await stop();
    equal(await committed(git), ["a.md", "b.md"]);
  },
);

Deno.test("autosave waits out a lock, a merge, a rebase and a detached head", NO_GIT, async () => {
  const { root, git, edit, prompt } = await working(AUTOSAVE);
  const inGit = (
    name,
    text,
  ) => [
    () => write(root, { [`.git/${name}`]: text }),
    () => Deno.removeSync(`${root}/.git/${name.split("/")[0]}`, { recursive: true }),
  ];
  const head = await git("rev-parse", "HEAD");
  const states = [inGit("index.lock", ""), inGit("MERGE_HEAD", head), inGit("rebase-apply/x", ""), [
    () => git("switch", "-d"),
    () => git("switch", "main"),
  ]];
  for (const [n, [begin, end]] of states.entries()) {
    await begin();
    equal([(await edit(`${n}.md`)).silent, (await committed(git)).length], [true, n]);
    await end();
    equal([(await prompt("go")).silent, (await committed(git)).length], [true, n + 1]);
  }
});

Deno.test("autosave refuses accidents, and reports a failing git hook once", NO_GIT, async () => {
  const many = Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`Many/${n}.md`, `${n}`]));
  const { root, git, edit, shell, stop } = await working(AUTOSAVE, {
    ...many,
    ".claude/settings.json": JSON.stringify({ a: "x".repeat(200) }),
  });
  equal((await shell("mv Many Moved", () => Deno.renameSync(`${root}/Many`, `${root}/Moved`))).silent, true);
  has((await shell("tidy", () => Deno.removeSync(`${root}/Moved`, { recursive: true }))).notice, "12 files vanished");
  has((await edit(".claude/settings.json", "{}")).notice, "lost most of its content");
  equal([(await stop()).silent, await git("rev-list", "--count", "HEAD")], [true, "2"]);
  Deno.writeTextFileSync(`${root}/.git/hooks/pre-commit`, "#!/bin/sh\necho lint says no; exit 1", { mode: 0o755 });
  has((await edit("a.md")).notice, "lint says no");
  equal((await edit("b.md")).silent, true);
  has(await git("status", "--porcelain"), "?? a.md");
  Deno.removeSync(`${root}/.git/hooks/pre-commit`);
  await stop();
  equal(await git("show", "--name-only", "--format="), "a.md\nb.md");
});

Deno.test("autosave works in a vault that is a folder of a larger repository", NO_GIT, async () => {
  const { root, git, shell } = await working(AUTOSAVE);
  Deno.renameSync(`${root}/.git`, `${root}/../.git`);
  await git("add", "-A", "..");
  await git("commit", "--amend", "-m", "start");
  await shell("make", () => write(root, { "a.md": "", "../outside.md": "" }));
  equal(await git("show", "--name-only", "--format="), "vault/a.md");
});

Deno.test("the user's work stays theirs through a stash or a move, also for the commit gate", NO_GIT, async () => {
  for (const config of ["{ autosave: true, autosave_seconds: 0, gates: commit }", "{ gates: commit }"]) {
    const { root, git, shell, edit, stop } = await working(config, { "diary.md": "", "a.md": "", "c.md": "" });
    write(root, { "diary.md": "user", "a.md": "user too" });
    await shell("git stash", () => git("stash"));
    await shell("git stash pop", () => git("stash", "pop"));
    await shell("mv a.md b.md", () => Deno.renameSync(`${root}/a.md`, `${root}/b.md`));
    write(root, { "c.md": "user" });
    await edit("c.md", "user and agent");
    await edit("db.yaml", "url: postgres://admin:S3cr3tPw9@db/x");
    equal([(await stop()).decision, await committed(git)], [undefined, []]);
  }
});

Deno.test("code that one command writes and commits still needs verifying", NO_GIT, async () => {
  const { root, git, shell } = await working("{ presets: verify }", { "t.py": "" });
  has((await shell("./release", () => (write(root, { "t.py": "x" }), git("commit", "-am", "x")))).context, "verify it");
});
