// The links gate, in a vault without git.
import { equal, has, lacks } from "../../support/assert.ts";
import { WINDOWS, write } from "../../support/scratch.ts";
import { working } from "../../support/working.ts";

async function gated(files) {
  const vault = await working("{ gates: links }", files, { repository: false });
  await vault.fire("SessionStart");
  return { ...vault, remove: (path) => () => Deno.removeSync(`${vault.root}/${path}`, { recursive: true }) };
}

Deno.test("the links gate", async (t) => {
  const files = { "Old.md": "[[Gone]] [[Inner]]", "F/Inner.md": "", "A.md": "[[B]]", "B.md": "" };
  const { shell, stop, prompt, session, remove } = await gated(files);
  await shell("python3 tidy.py", remove("F"));
  await session("s2").shell("rm B.md", remove("B.md"));
  await t.step("blocks twice for what a script deleted, and for no older or other session's fault", async () => {
    for (const _ of [1, 2]) equal((await stop()).reason.split("\n").slice(1), ["- Old.md:1 -> [[Inner]]"]);
  });
  await t.step("then tells the user", async () => has((await stop()).notice, "links gate still finds"));
  await t.step("and lets go", async () => {
    await prompt("What is two plus two?");
    equal((await stop()).silent, true);
  });
});

Deno.test("what a command in the background deleted blocks too", async () => {
  const { call, stop, remove } = await gated({ "A.md": "[[B]]", "B.md": "" });
  await call("Bash", { command: "./tidy" }, () => {}, { tool_response: { backgroundTaskId: "b" } });
  remove("B.md")();
  has((await stop()).reason, "A.md:1 -> [[B]]");
});

Deno.test("a link to a note yet to be written, or to a folder, does not block", async () => {
  const { edit, stop } = await gated({ "src/a.py": "" });
  await edit("README.md", "[[Next year's plans]] [Tests](src/)");
  equal((await stop()).silent, true);
});

Deno.test("a new finding that differs from an old one only by a number is new", async () => {
  const { edit, stop } = await gated({ "CLAUDE.md": "@rules/2025.md\n" });
  await edit("CLAUDE.md", "Read:\n@rules/2025.md\n@rules/2026.md\n");
  const { reason } = await stop();
  has(reason, "2026.md");
  lacks(reason, "2025.md");
});

Deno.test("a checker that is missing at the stop is told of", async () => {
  const { root, shell, stop, remove } = await gated({});
  remove(`.vault-tools/session-hooks/rulebook-checker${WINDOWS ? ".cmd" : ""}`)();
  await shell("make", () => write(root, { "a.md": "" }));
  has((await stop()).notice, "could not check the rulebook");
});
