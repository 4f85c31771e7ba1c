import { HOOKS } from "../../lib/protocol/manifest.ts";
import { equal, has, lacks } from "../support/assert.ts";
import { LOCAL_SETTINGS } from "../support/install.ts";
import { installed, machine } from "../support/machine.ts";
import { CONFIG, makeVault, snapshot, write } from "../support/scratch.ts";

Deno.test("doctor, on a sound install beside other people's hooks,", async (t) => {
  const foreign = {
    env: { KEY: "s3cret" },
    hooks: { SessionStart: [{ hooks: [{ type: "command", command: "touch", args: ["ran"] }] }] },
  };
  const vault = { [LOCAL_SETTINGS]: JSON.stringify(foreign), "CLAUDE.md": "[[Gone]]" };
  const { pc, root, cli } = await installed(vault, "--with", "all");
  const files = () => [snapshot(root), Object.keys(snapshot(pc.home)).filter((path) => path.includes("vault-hooks"))];
  const before = files();
  const { code, stdout } = await cli("doctor");

  await t.step("exits 0", () => equal(code, 0));
  await t.step("runs each of our hooks", () => {
    has(stdout, ...HOOKS.map(({ name }) => new RegExp(`${name} +works +\\d+ ms +read the vault`)));
  });
  await t.step("prints nothing from the settings", () => lacks(stdout, "s3cret", "touch"));
  await t.step("runs no other hook, and leaves no trace", () => equal(files(), before));
});

Deno.test("doctor finds what install cannot mend", async (t) => {
  const { pc, root, cli } = await installed({ [CONFIG]: "langauge: de" });
  write(pc.home, { ".claude/settings.json": '{"disableAllHooks": true}' });
  write(root, { ".claude/settings.json": "{\n,}" });
  const { code, stdout } = await cli("doctor");

  await t.step("and exits 1", () => equal(code, 1));
  await t.step("a typo in the config", () => has(stdout, "did you mean language"));
  await t.step("hooks that are switched off", () => has(stdout, "disableAllHooks"));
  await t.step("settings that are no JSON", () => has(stdout, ".claude/settings.json, line 2"));
});

Deno.test("doctor finds a moved vault", async () => {
  const { pc, root } = await installed();
  Deno.renameSync(root, `${root}-new`);
  const { code, stdout } = await pc.cli(["doctor", "--vault", `${root}-new`]);
  equal(code, 1);
  has(stdout, "was moved");
});

Deno.test("doctor finds a vault without an install", async () => {
  const { code, stdout } = await machine().cli(["doctor", "--vault", makeVault()]);
  equal(code, 1);
  has(stdout, "not installed");
});

Deno.test("doctor is content with Pi's hooks in project scope, those with state too", async () => {
  const { cli } = await installed({}, "--agent", "pi", "--scope", "project", "--with", "memory");
  has((await cli("doctor")).stdout, "All is well");
});
