import { PROGRAM, PROGRAM_FLAGS } from "../../lib/install/program.ts";
import { assert, equal } from "../support/assert.ts";
import { assertHooksWork } from "../support/install.ts";
import { BUILD, DENO, machine } from "../support/machine.ts";
import { makeVault, scratch, WINDOWS } from "../support/scratch.ts";

Deno.test("a runtime from npx's cache", async (t) => {
  const pc = machine({}, "Büro");
  const root = makeVault();
  const cache = scratch("_npx");
  const deno = `${cache}/deno${WINDOWS ? ".exe" : ""}`;
  Deno.copyFileSync(DENO, deno);
  equal((await pc.run(deno, [...PROGRAM_FLAGS, `${BUILD}/${PROGRAM}`, "install", "--vault", root])).code, 0);
  Deno.removeSync(cache, { recursive: true });

  await t.step("is copied to the data folder", () => {
    const [command] = pc.commandOf(root, "session_start");
    assert.ok(command.replaceAll("\\", "/").startsWith(pc.home));
  });
  await t.step("runs the hooks once the cache is gone", () => assertHooksWork(pc, root));
});
