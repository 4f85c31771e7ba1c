import { decides, guardedVault } from "../../support/guard.ts";

const vault = await guardedVault();

Deno.test("the guard asks before git loses work", async (t) => {
  await decides(t, vault, "Bash", {
    ask: {
      "a checkout of a file": "git checkout Inbox/o1.md",
      "a checkout that resets a branch": "git checkout -B main origin/main",
      "a branch moved by force": "git branch -f main HEAD~3",
      "a temp folder that cd may not reach": "cd /tmp/x; git reset --hard",
      "a temp folder, but another work tree": `git -C /tmp/x --work-tree='${vault.root}' reset --hard`,
      "the stash, which a worktree there shares": "git -C /tmp/x stash clear",
    },
    silent: {
      "the files of a repository in a temp folder": "cd /tmp/x && git reset --hard",
      "unstaging": "git restore --staged .",
      "deleting a merged branch": "git branch -d x",
    },
  });
  await decides(t, vault, "PowerShell", {
    ask: {
      "through Invoke-Expression": "iex 'git reset --hard'",
      "through the call operator": "& git clean -fd",
    },
  });
});
