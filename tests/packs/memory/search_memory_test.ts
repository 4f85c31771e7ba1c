import { equal, has } from "../../support/assert.ts";
import { remembering } from "../../support/memory.ts";
import { scratch, write } from "../../support/scratch.ts";
import { transcript } from "../../support/transcript.ts";

Deno.test("among sessions on one subject", async (t) => {
  const { cli, json, recall } = await remembering();
  const months = [0, 1, 2, 3, 4, 5, 6];
  const folder = scratch();
  for (const month of months) {
    const turns = [[`hive inspection ${month}`, "calm"], ["hive inspection again", "fine"]];
    write(folder, { [`${month}.jsonl`]: transcript(`s${month}`, turns, { at: new Date(2026, month, 15) }) });
  }
  await cli("import", folder);

  await t.step("search gives one hit a session", async () => {
    const { hits } = await json("search", "hive", "--limit", "20");
    equal(hits.map((hit) => hit.session).sort(), months.map((month) => `s${month}`));
  });
  await t.step("a named month decides", async () => {
    equal((await json("search", "Inspektion der hive im März")).hits[0].session, "s2");
  });
  await t.step("recall gives five at most", async () => {
    has(await recall("hive inspection"), /^[^\n]*(?:\n- [^\n]*){1,5}$/);
  });
});
