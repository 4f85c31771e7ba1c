import { bundlesOfHook, loadBundles } from "../../lib/install/bundles.ts";
import { SCRIPT_NAMES } from "../../lib/protocol/processes.ts";
import { equal, has } from "../support/assert.ts";
import { installed } from "../support/machine.ts";

Deno.test("no hook loads Node's `require`, which is slow, and which a compiled hook may not set up", () => {
  const bundles = loadBundles();
  const names = SCRIPT_NAMES.flatMap((script) => bundlesOfHook(bundles, script));
  equal(names.filter((name) => bundles[name].includes("node:module")), []);
});

Deno.test("a hook that takes one function from the history does not get its database", () => {
  const ofCore = Object.entries(loadBundles()).filter(([name]) => /_after_edit|session_start/.test(name));
  equal(ofCore.filter(([, text]) => text.includes("node:sqlite")).map(([name]) => name), []);
});

Deno.test("the installed briefing has Moment's languages all the same", async () => {
  const month = new Date().toLocaleDateString("fr", { month: "long" });
  const { pc, root } = await installed({ ".obsidian/daily-notes.json": '{"format": "MMMM"}', [`${month}.md`]: "" });
  has((await pc.hook(root, "session_start", {})).context, `daily note is at ${month}.md`);
});
