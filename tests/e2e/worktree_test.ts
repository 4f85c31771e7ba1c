import { equal, has, lacks } from "../support/assert.ts";
import { installed } from "../support/machine.ts";
import { manyNotes } from "../support/recording.ts";
import { CONFIG, read } from "../support/scratch.ts";
import { claude, runs, writes } from "./claude.ts";

for (const scope of ["local", "project"]) {
  Deno.test(`a worktree gets the briefing, the checks, the guard, history and autosave (${scope} scope)`, async () => {
    const files = { ...manyNotes("Inbox", 5), "Home.md": "[[n1]]", [CONFIG]: "workflow: { autosave: true }" };
    const { pc, root } = await installed(files, "--with", "guard,history,workflow", "--scope", scope);
    const tree = `${root}/.claude/worktrees/trial`;
    const git = async (cwd, ...args) => (await pc.run("git", args, { cwd })).stdout;
    for (const [key, value] of [["name", "Test"], ["email", "test@example.invalid"]]) {
      await git(pc.home, "config", "--global", `user.${key}`, value);
    }
    for (const args of [["init", "-q"], ["add", "-A"], ["commit", "-qm", "Start"]]) await git(root, ...args);

    await using session = claude(pc, root, [
      writes(`${tree}/New.md`, "[[Hoem]]"),
      writes(`${tree}/CLAUDE.md`, "@gone.md"),
      runs("rm -r Inbox"),
      { text: "Written." },
      runs(`python3 -c "open('Inbox/n1' + '.m' + 'd', 'w').close()"`),
    ], { args: ["--worktree", "trial"] });

    const heard = await session.say("Write");
    has(heard, `Vault briefing for ${tree}`, "New.md:1 -> [[Hoem]]", "@gone.md", "deletes 5 notes in Inbox/");
    has(await git(tree, "log", "--name-only"), "New.md");
    lacks(await git(root, "log", "--name-only"), "New.md");

    has(await session.say("Tidy"), "emptied 1 note: Inbox/n1.md");
    await pc.cli(["undo", "--yes"], { cwd: tree });
    equal(read(`${tree}/Inbox/n1.md`), files["Inbox/n1.md"]);
    lacks(session.hookOutput(), "failed");
  });
}
