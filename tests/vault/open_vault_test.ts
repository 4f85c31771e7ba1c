import { equal, has, lacks } from "../support/assert.ts";
import { installed } from "../support/machine.ts";
import { CONFIG, scratch, WINDOWS, write } from "../support/scratch.ts";

const REMEDY = "put the file itself into the vault";

Deno.test("a config that is a symbolic link", { ignore: WINDOWS }, async (t) => {
  const { root, hook, cli } = await installed({ "mine.yaml": "language: en" });
  function linkTo(target) {
    Deno.removeSync(`${root}/${CONFIG}`);
    Deno.symlinkSync(target, `${root}/${CONFIG}`);
  }

  linkTo(`${write(scratch(), { "far.yaml": "language: en" })}/far.yaml`);
  await t.step("out of the vault: a hook names the link", async () => {
    has((await hook("session_start", {})).notice, "symbolic link", REMEDY);
  });
  await t.step("out of the vault: doctor does too", async () => {
    const { code, stdout } = await cli("doctor");
    equal(code, 1);
    has(stdout, "symbolic link", REMEDY);
    lacks(stdout, "All is well");
  });
  await t.step("out of the vault: a command stops", async () => {
    const { code, stderr } = await cli("status");
    equal(code, 2);
    has(stderr, REMEDY);
  });

  linkTo(`${root}/mine.yaml`);
  await t.step("within the vault: it is read", async () => equal((await cli("doctor")).code, 0));
});
