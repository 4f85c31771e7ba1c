import { equal, has } from "../support/assert.ts";
import { installed } from "../support/machine.ts";
import { CONFIG, payload, write } from "../support/scratch.ts";

const { root, hook, cli } = await installed({ "Projects/a.md": "", "b.md": "[[a]]" }, "--with", "guard");
const bash = (command) => hook("guard", { tool_name: "Bash", tool_input: { command } });

Deno.test("explain shows the guard's answer and how it read the line", async () => {
  const asked = await cli("explain", "cd Projects && rm *.md");
  has(asked.stdout, /^ask\n/, "1 note in Projects/*.md", "[delete Projects/*.md]");
  const harmless = await cli("explain", "Get-ChildItem | Remove-Item -WhatIf");
  has(harmless.stdout, /^silent/, "Read as powershell");
  equal([asked.code, harmless.code], [1, 0]);
});

Deno.test("guard is silent, asks or denies, even with a broken config", async () => {
  equal((await hook("guard", payload("PreToolUse.Bash", root))).silent, true);
  equal((await bash("rm -rf ~")).decision, "deny");
  write(root, { [CONFIG]: "guard: [" });
  const { decision, reason } = await bash("rm -rf Projects");
  equal(decision, "ask");
  has(reason, "1 note in Projects/, linked from 1 other");
});
