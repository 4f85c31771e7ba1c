import { equal, has } from "../../support/assert.ts";
import { machine } from "../../support/machine.ts";
import { makeVault, snapshot, write } from "../../support/scratch.ts";

Deno.test("Pi's extension", async (t) => {
  const pc = machine();
  const root = makeVault();
  const extensions = () => Object.keys(snapshot(pc.home)).filter((path) => path.startsWith(".pi/agent/extensions/"));
  const cli = async (...args) => (await pc.cli([...args, "--vault", root])).stdout;

  await t.step("is not written by a dry run", async () => {
    await pc.install(root, "--agent", "pi", "--dry-run");
    equal(extensions(), []);
  });
  await t.step("is one file, and nothing goes into Claude Code's settings", async () => {
    await pc.install(root, "--agent", "pi", "--with", "all");
    equal([extensions().length, pc.registered(root)], [1, []]);
  });
  await t.step("stays at a second install", async () => has(await pc.install(root), "Already up to date"));
  await t.step("has hooks that doctor runs", async () => has(await cli("doctor"), /guard +works/, "All is well"));
  await t.step("is faulted by doctor once it is edited", async () => {
    write(pc.home, { [extensions()[0]]: "// edited" });
    has(await cli("doctor"), "differs from this version");
  });
  await t.step("is mended, with a backup, when another agent is added", async () => {
    has(await pc.install(root, "--agent", "claude"), /vault-hooks-.*\.ts \(backup: /);
  });
  await t.step("can be removed alone", async () => {
    await cli("uninstall", "--agent", "pi");
    equal(extensions(), []);
    has(await cli("doctor"), "All is well");
  });
  await t.step("is removed with the rest", async () => {
    await pc.install(root, "--agent", "pi");
    await cli("uninstall");
    equal([extensions(), pc.registered(root)], [[], []]);
  });
});
