import { equal, has } from "../support/assert.ts";
import { installedGuard } from "../support/installed_guard.ts";
import { CONFIG, write } from "../support/scratch.ts";

const { root, cli, explain } = await installedGuard();

Deno.test("explain shows the guard's answer and how it read the line", async () => {
  const { code, stdout } = await cli("explain", "cd Projects && rm *.md");
  has(stdout, /^ask\n/, "1 note in Projects/*.md", "Rule: delete.bulk", "[delete Projects/*.md]");
  equal(code, 1);
});

Deno.test("explain knows PowerShell by its look, and exits 0 on a harmless line", async () => {
  const { code, stdout } = await cli("explain", "Get-ChildItem | Remove-Item -WhatIf");
  has(stdout, /^silent/, "Read as powershell");
  equal(code, 0);
});

Deno.test("explain --json gives the decision, the rules, the reasons and the commands", async () => {
  equal(await explain("rm -rf ."), {
    decision: "deny",
    rules: ["destroy.vault"],
    reasons: ["this call destroys the whole vault.", "If that is meant, the user has to do it."],
    commands: ["rm -rf . [delete .]"],
  });
});

Deno.test("explain holds an exception against the tool that would run the line", async () => {
  write(root, { [CONFIG]: "guard: { exceptions: [{ tool: PowerShell }] }" });
  equal((await explain("Remove-Item Projects -Recurse")).decision, "silent");
  equal((await explain("rm -r Projects")).decision, "ask");
});
