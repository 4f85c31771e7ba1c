import project from "../../deno.json" with { type: "json" };
import { exists } from "../../lib/system/reading.ts";
import { equal, has, lacks } from "../support/assert.ts";
import { machine } from "../support/machine.ts";
import { manyNotes } from "../support/recording.ts";
import { CHECKOUT, makeVault, read } from "../support/scratch.ts";
import { CLAUDE, claude, runs } from "./claude.ts";
import { clone, DENO_DIR, succeeds } from "./clone.ts";

Deno.test("the plugin has the product's version", () => {
  equal(JSON.parse(read(`${CHECKOUT}/.claude-plugin/plugin.json`)).version, project.version);
});

Deno.test("the plugin's set-up installs nothing if it cannot read all options", async (t) => {
  for (const stdin of ["--state /home/o'brien --dry-run", '--with "guard', String.raw`--state C:\Users\me`]) {
    await t.step(stdin, async () => {
      const [pc, root] = [machine({ DENO_DIR }), makeVault()];
      const { code, stderr } = await pc.run(`${CHECKOUT}/bin/vault-hooks-setup`, [], { cwd: root, stdin });
      has(stderr, "Nothing was installed");
      equal([code, exists(`${root}/.vault-tools`)], [2, false]);
    });
  }
});

Deno.test("the plugin sets a vault up, shows what changed and takes it back", async (t) => {
  const [pc, source] = [machine({ DENO_DIR, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" }), await clone()];
  const root = makeVault(manyNotes("Archive", 3), "My, Vault");
  const packs = () => JSON.parse(read(`${root}/.vault-tools/session-hooks/install.json`)).packs;
  const plugin = (...args) => succeeds(pc.run(CLAUDE, ["plugin", ...args], { cwd: root }));
  await t.step("it is valid, and has no hooks", async () => {
    await plugin("validate", "--strict", source);
    await plugin("marketplace", "add", source);
    await plugin("install", "vault-hooks@vault-hooks");
    await using session = claude(pc, root);
    await session.say("Hello");
    equal(session.hookOutput(), "");
  });

  await t.step("set-up takes the recommended packs, and its options stay text", async () => {
    await using session = claude(pc, root, [], { allowedTools: "Skill" });
    has(await session.say('/vault-hooks:setup --without "memory watch"', 120), "All is well");
    equal(packs(), ["core", "guard", "history", "notes"]);
    await session.say("/vault-hooks:setup $(touch x); touch x");
    equal(exists(`${root}/x`), false);
    await session.say("/vault-hooks:setup");
    lacks(packs().join(), "memory");
  });

  const replies = [runs(`python3 -c 'import glob, os; list(map(os.unlink, glob.glob("Arch*/*")))'`)];
  await using session = claude(pc, root, replies);
  await session.say("Tidy up");
  await t.step("changes", async () => has(await session.say("/vault-hooks:changes"), /"Tidy up" \(3 files removed/));
  await t.step("undo, with the command that the skill names", async () => {
    const [command] = /(?<=`)~\S+ undo TURN --dry-run/.exec(await session.say("/vault-hooks:undo"));
    replies.push(runs(command.replace("TURN --dry-run", "--yes")));
    has(await session.say("Yes"), "Took back 3 changes");
    equal(exists(`${root}/Archive/n0.md`), true);
  });
});
