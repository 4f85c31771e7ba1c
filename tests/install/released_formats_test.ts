import { cpSync } from "node:fs";
import { equal, has } from "../support/assert.ts";
import { OUR_FOLDER } from "../support/install.ts";
import { machine } from "../support/machine.ts";
import { CHECKOUT, CONFIG, fixture, makeVault, read, scratch } from "../support/scratch.ts";

Deno.test(`of what the first release stored`, async (t) => {
  const pc = machine();
  const state = scratch();
  cpSync(`${CHECKOUT}/fixtures/state/v1`, state, { recursive: true });
  const root = makeVault({
    [`${OUR_FOLDER}/install.json`]: fixture(`state/v1/install.json`),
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

Deno.test("of what a ledger of version 1 holds", async (t) => {
  const pc = machine();
  const state = scratch();
  cpSync(`${CHECKOUT}/fixtures/state/ledger-v1`, state, { recursive: true });
  const root = makeVault({ "Soil.md": "Two parts leaves\n", "Plan.md": "beans\npeas\n" });
  await pc.install(root, "--with", "history", "--state", state);
  const cli = async (...args) => (await pc.cli([...args, "--vault", root])).stdout;

  await t.step("the turns are listed", async () => {
    has(await cli("changes"), /Turn 3.*"Tidy up" \(1 file removed, 1 moved; 1 from outside\)/, "undo of turn 1");
  });
  await t.step("a turn can be taken back", async () => {
    await cli("undo", "3", "--yes");
    equal([read(`${root}/Inbox/Idee für März.md`), read(`${root}/Compost.md`)], [
      "Regentonne kaufen\n",
      "Two parts leaves\n",
    ]);
  });
});
