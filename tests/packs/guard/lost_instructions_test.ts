import { appliesRules, guardedVault } from "../../support/guard.ts";

const vault = await guardedVault({ "CLAUDE.md": "x", ".claude/CLAUDE.md": "x", "Inbox/AGENTS.md": "x" });

Deno.test("the guard asks before the root instructions are deleted", (t) =>
  appliesRules(t, vault, "Bash", {
    "delete.instructions": {
      "by rm, in another letter case": "cd Inbox && rm ../claude.md",
      "by git": "git rm .claude/CLAUDE.md",
      "into the trash": "mv CLAUDE.md .trash/",
      "out of the vault": "mv CLAUDE.md /tmp",
    },
    silent: {
      "a rename": "mv CLAUDE.md AGENTS.md",
      "an edit": "echo x >> CLAUDE.md",
      "those of a folder": "rm Inbox/AGENTS.md",
      "those that are not there": "rm -f AGENTS.md",
    },
  }));
