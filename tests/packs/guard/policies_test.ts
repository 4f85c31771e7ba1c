import { equal, has } from "../../support/assert.ts";
import { ask, decides, guardedVault } from "../../support/guard.ts";
import { CONFIG } from "../../support/scratch.ts";

const strict = await guardedVault({
  "Home.md": "",
  [CONFIG]: `guard:
    root_files: [README.md]
    ask_installs: true
    search_advice: true
    forbid: [{ command: sleep, reason: It blocks, instead: a background task }, { command: git push }]
    exceptions: [{ path: Archive }, { text: "^git clean -fd Templates$" }, { text: "^rm -rf \\\\.$" }]`,
});

const AGAINST_POLICIES = {
  deny: {
    "a new file in the root": "echo x > new.md",
    "a copy into the root": "cp Inbox/o1.md .",
    "vault-hooks mv into the root, which keeps the extension": "vault-hooks mv Inbox/o1.md New",
    "copies into the root": "cp Inbox/*.md .",
    "a forbidden program, wrapped": "ls && timeout 9 sleep 1",
    "a forbidden verb, after git's options": "git -C x push",
  },
  ask: {
    "apt": "sudo apt-get -y install x",
    "pip": "python3 -m pip install x",
    "npm": "npm i",
  },
};

Deno.test("policies are off by default", async (t) =>
  decides(t, await guardedVault(), "Bash", { silent: { ...AGAINST_POLICIES.deny, ...AGAINST_POLICIES.ask } }));

Deno.test("the config turns policies on", (t) =>
  decides(t, strict, "Bash", {
    ...AGAINST_POLICIES,
    silent: {
      "a file that is in the root already": "echo sleep > Home.md",
      "an allowed file, and one in a folder": "touch readme.md Inbox/x.md",
      "npm without an install": "npm test",
      "a forbidden verb as an operand": "git stash push",
      "a folder renamed in the root": "mv Projects Projekte",
    },
  }));

Deno.test("an exception excuses only what it names", (t) =>
  decides(t, strict, "Bash", {
    deny: { "a catastrophe that it names": "rm -rf ." },
    ask: {
      "another command of the line": "git clean -fd Templates; git clean -fd",
      "another operand": "rm -r Archive People",
    },
    silent: { "its path": "rm -r Archive", "its text": "git clean -fd Templates" },
  }));

Deno.test("a ban gives its reason, and what to do instead", async () => {
  has((await ask(strict, "PowerShell", "Start-Sleep 1")).text, "It blocks", "a background task");
});

Deno.test("search advice", async (t) => {
  await t.step("is given for the whole vault", async () => {
    has((await ask(strict, "Bash", "grep -rn x .")).text, "whole vault");
  });
  await t.step("is not given for a folder", async () => {
    equal(await ask(strict, "Bash", "grep -rn x Inbox"), { decision: "silent", text: "" });
  });
});

Deno.test("edit_only confines changes", async (t) => {
  const confined = await guardedVault({ [CONFIG]: "guard: { edit_only: Inbox }" });
  await decides(t, confined, "Edit", {
    deny: { "a folder with a longer name": { file_path: "Inbox-alt/a.md" }, "outside": { file_path: "/etc/x" } },
    silent: { "another letter case": { file_path: "inbox/a.md" } },
  });
  await decides(t, confined, "Bash", {
    deny: { "a redirection": "echo x > People/l1.md", "vault-hooks mv": "vault-hooks mv Inbox/o1.md People/" },
    silent: {
      "the sed of macOS": "sed -i '' s/a/b/ Inbox/o1.md",
      "vault-hooks mv within the folder": "vault-hooks mv Inbox/o1.md Inbox/new.md",
      "its dry run": "vault-hooks mv --dry-run Inbox/o1.md People/",
      "a temp file": "ls 2>/dev/null > /tmp/x",
      "a copy into the folder": "cp People/l1.md Inbox",
    },
  });
});

Deno.test("in a ban, a lone - is an operand", async (t) =>
  decides(t, await guardedVault({ [CONFIG]: "guard: { forbid: [{ command: python3 - }] }" }), "Bash", {
    deny: { "as the first one": "python3 -u -" },
    silent: { "after another": "python3 tidy.py -" },
  }));

Deno.test("a ban with options needs all of them", async (t) =>
  decides(t, await guardedVault({ [CONFIG]: "guard: { forbid: [{ command: git commit -a -n }] }" }), "Bash", {
    deny: { "in any order": "git commit -n -a" },
    silent: { "only the first": "git commit -a", "only the second": "git commit -n" },
  }));
