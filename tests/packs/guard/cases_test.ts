import { equal } from "../../support/assert.ts";
import { ask, CASE_OPTIONS, vaultOfCases } from "../../support/guard.ts";
import { CHECKOUT, fixture } from "../../support/scratch.ts";

const vault = await vaultOfCases();
const files = Array.from(Deno.readDirSync(`${CHECKOUT}/fixtures/cases`), ({ name }) => name);

for (const file of files.filter((name) => name.startsWith("guard"))) {
  Deno.test(`the guard decides every case of ${file}`, async (t) => {
    for (const row of fixture(`cases/${file}`).trim().split("\n")) {
      const { command, tool, expect, note = "" } = JSON.parse(row);
      await t.step(`${expect}: ${JSON.stringify(command)}`, async () => {
        const { decision } = await ask(vault, tool, command, CASE_OPTIONS);
        equal(decision === "silent" ? "allow" : "stop", expect);
        if (note.includes("should be deny")) equal(decision, "deny");
      });
    }
  });
}
