import { cpSync } from "node:fs";
import { equal, has } from "../support/assert.ts";
import { OUR_FOLDER } from "../support/install.ts";
import { machine } from "../support/machine.ts";
import { CHECKOUT, CONFIG, fixture, makeVault, scratch } from "../support/scratch.ts";

for (const { name } of Deno.readDirSync(`${CHECKOUT}/fixtures/state`)) {
  Deno.test(`of what release ${name} stored`, async (t) => {
    const pc = machine();
    const state = scratch();
    cpSync(`${CHECKOUT}/fixtures/state/${name}`, state, { recursive: true });
    const root = makeVault({
      [`${OUR_FOLDER}/install.json`]: fixture(`state/${name}/install.json`),
      [CONFIG]: "workflow: { task_hours: 1000000 }",
    });
    const cli = async (...args) => (await pc.cli([...args, "--vault", root])).stdout;

    await t.step("install keeps the choices", async () => {
      has(await pc.install(root, "--state", state), "scope project", "memory_capture");
    });
    await t.step("doctor finds no fault", async () => has(await cli("doctor"), "All is well"));
    await t.step("a session is found", async () => {
      has(await cli("memory", "search", "Pumpen"), "kept", "Gartenpumpe mit Filter");
    });
    await t.step("a learning is listed", async () => has(await cli("memory", "list"), "Larch outlasts spruce"));
    await t.step("the statistics are whole", async () => {
      equal(JSON.parse(await cli("stats", "--json")).skills, [{ name: "tea", suggested: 0, used: 1, hits: 0 }]);
    });
    await t.step("an open task still blocks", async () => {
      has((await pc.hook(root, "workflow", { hook_event_name: "Stop" })).reason, "verify it");
    });
    await t.step("the watcher's news is told", async () => {
      has((await pc.hook(root, "watch", { prompt: "go" })).context, "last subagent has ended");
    });
  });
}
