import { equal, has, lacks } from "../../../support/assert.ts";
import { remembering } from "../../../support/memory.ts";

Deno.test("forgetting", async (t) => {
  const { talk, fire, cli, json, bytes, pathOf, texts } = await remembering();
  await talk("gone", [["quokka habitat", "quokkas live on islands"]]);
  await talk("long", [["wombat burrow", "a wombat digs"]], { at: new Date(2026, 2, 5, 12) });
  await talk("long", [["newer question", "newer answer"]], { first: 1 });
  await fire("PostCompact", "long", { compact_summary: "About the wombat" });
  await cli("learn", "numbat", "facts");
  has(bytes(), "quokka", "wombat", "numbat");

  await t.step("takes a session, old turns and a learning out of the file's bytes", async () => {
    for (const args of [["gone"], ["--before", "2026-03-06"], ["learning-1"]]) {
      equal((await cli("forget", ...args)).code, 0);
    }
    lacks(bytes(), "quokka", "wombat", "numbat");
  });
  await t.step("is not undone by a Stop, a catch-up or an import", async () => {
    await fire("Stop", "gone", { last_assistant_message: "quokkas live on islands" });
    await fire("SessionStart", "next");
    await cli("import", pathOf("gone"), pathOf("long"));
    lacks(bytes(), "quokka", "wombat");
  });
  await t.step("leaves the later turns to be found", async () => {
    equal([texts("long"), (await json("search", "newer")).hits.length], [["newer question", "newer answer"], 1]);
  });
  for (const args of [["nobody"], [], ["--before", "2026-02-30"]]) {
    await t.step(`refuses "${args.join(" ")}"`, async () => equal((await cli("forget", ...args)).code, 2));
  }
});
