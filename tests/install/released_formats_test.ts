import { cpSync } from "node:fs";
import { equal, has } from "../support/assert.ts";
import { machine } from "../support/machine.ts";
import { CHECKOUT, CONFIG, fixture, makeVault, scratch } from "../support/scratch.ts";

for (const { name } of Deno.readDirSync(`${CHECKOUT}/fixtures/state`)) {
  Deno.test(`what release ${name} stored opens whole`, async () => {
    const [pc, state] = [machine(), scratch()];
    cpSync(`${CHECKOUT}/fixtures/state/${name}`, state, { recursive: true });
    const root = makeVault({
      ".vault-tools/session-hooks/install.json": fixture(`state/${name}/install.json`),
      [CONFIG]: "workflow: { task_hours: 1000000 }",
    });
    const cli = async (...args) => (await pc.cli([...args, "--vault", root])).stdout;
    has(await pc.install(root, "--state", state), "scope project", "memory_capture");
    has(await cli("doctor"), "All is well");
    has(await cli("memory", "search", "Pumpen"), "kept", "Gartenpumpe mit Filter");
    has(await cli("memory", "list"), "Larch outlasts spruce");
    equal(JSON.parse(await cli("stats", "--json")).skills, [{ name: "tea", suggested: 0, used: 1, hits: 0 }]);
    has((await pc.hook(root, "workflow", { hook_event_name: "Stop" })).reason, "verify it");
    has((await pc.hook(root, "watch", { prompt: "go" })).context, "last subagent has ended");
  });
}
