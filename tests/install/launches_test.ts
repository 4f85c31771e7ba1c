import { cpSync } from "node:fs";
import { equal, has } from "../support/assert.ts";
import { assertHooksWork, withoutPaths } from "../support/install.ts";
import { installed, machine } from "../support/machine.ts";
import { makeVault, scratch, snapshot, WINDOWS } from "../support/scratch.ts";

Deno.test("project scope", async (t) => {
  const here = await installed({}, "--scope", "project", "--with", "all");
  const there = await installed({}, "--scope", "project", "--with", "all");

  await t.step("writes the same files on every machine", () => {
    equal(withoutPaths(snapshot(here.root), /local.json/), withoutPaths(snapshot(there.root), /local.json/));
  });
  await t.step("works in a clone on another machine", async () => {
    const clone = scratch("clone");
    cpSync(here.root, clone, { recursive: true });
    Deno.removeSync(here.root, { recursive: true });
    await assertHooksWork(there.pc, clone);
  });
});

Deno.test("user scope", async (t) => {
  const { pc, root } = await installed({ "sub/a.md": "" }, "--scope", "user");
  const ofOneVault = pc.registered(root);
  const copy = scratch("copy");

  await t.step("serves a subfolder", () => assertHooksWork(pc, root, { project: `${root}/sub` }));
  await t.step("is silent elsewhere", async () => {
    equal((await pc.hook(root, "session_start", { cwd: pc.home }, { project: pc.home })).silent, true);
  });
  await t.step("adds a copied vault's hooks to those of the first", async () => {
    cpSync(root, copy, { recursive: true });
    await pc.install(copy);
    equal(pc.registered(root).length, ofOneVault.length * 2);
  });
  await t.step("replaces a moved vault's hooks", async () => {
    Deno.renameSync(copy, `${copy}-moved`);
    await pc.install(`${copy}-moved`);
    equal(pc.registered(root).length, ofOneVault.length * 2);
  });
  await t.step("leaves the first vault's hooks when the other is uninstalled", async () => {
    await pc.cli(["uninstall", "--vault", `${copy}-moved`]);
    equal(pc.registered(root), ofOneVault);
  });
});

// Wine's cmd expands a % in the launcher's own path once more.
const AWKWARD_NAMES = [`Mein Büro & Co's $HOME${WINDOWS ? "" : " 100%"}`, "a,b & $x 'ä'"];
const OTHER_PROJECTS = { "package.json": '{"type":"commonjs","dependencies":{"nope":"1"}}', "deno.json": "{broken" };

Deno.test("the hooks work in awkward paths and beside other projects' files", async (t) => {
  for (const scope of ["local", "project"]) {
    for (const name of AWKWARD_NAMES) {
      await t.step(`${scope} scope, in ${name}`, async () => {
        const pc = machine();
        const root = makeVault(OTHER_PROJECTS, name);
        await pc.install(root, "--scope", scope, "--with", "all");
        await assertHooksWork(pc, root, { cwd: root });
        has((await pc.cli(["doctor", "--vault", root])).stdout, "All is well");
      });
    }
  }
});

Deno.test("a vault that was installed through a symbolic link", { ignore: WINDOWS }, async (t) => {
  const pc = machine();
  const real = makeVault();
  const link = `${scratch()}/link`;
  Deno.symlinkSync(real, link);
  await pc.cli(["install"], { cwd: link, env: { PWD: link } });

  await t.step("is up to date by its real path", async () => has(await pc.install(real), "Already up to date"));
  await t.step("works by the link", () => assertHooksWork(pc, link));
  await t.step("works by its real path", () => assertHooksWork(pc, real));
});
