import { equal, has } from "../../support/assert.ts";
import { ask, guardedVault } from "../../support/guard.ts";
import { installedGuard } from "../../support/installed_guard.ts";
import { CONFIG, payload, write } from "../../support/scratch.ts";

Deno.test("reading a file is none of the guard's business", async () => {
  equal(await ask(await guardedVault(), "Read", { file_path: CONFIG }), { decision: "silent", text: "" });
});

Deno.test("the hook", async (t) => {
  const { root, hook, bash } = await installedGuard();
  await t.step("is silent on a harmless call", async () => {
    equal((await hook("guard", payload("PreToolUse.Bash", root))).silent, true);
  });
  await t.step("denies a catastrophe, and leaves it to the user", async () => {
    const { decision, reason } = await bash("rm -rf ~");
    equal(decision, "deny");
    has(reason, /^vault-hooks: this call destroys the home folder\.\nIf that is meant, the user has to do it\.$/);
  });
  await t.step("says what is at stake, even with a broken config", async () => {
    write(root, { [CONFIG]: "guard: [" });
    const { decision, reason } = await bash("rm -rf Projects");
    equal(decision, "ask");
    has(reason, "1 note in Projects/, linked from 1 other");
  });
});
