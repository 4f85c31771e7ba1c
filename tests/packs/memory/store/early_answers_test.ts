import { equal } from "../../../support/assert.ts";
import { remembering } from "../../../support/memory.ts";
import { transcript } from "../../../support/transcript.ts";

Deno.test("the answer that Stop brings is stored once", async (t) => {
  const { append, fire, texts } = await remembering();
  const first = { last_assistant_message: "Larch.", prompt_id: "s-0" };

  await t.step("before the transcript has it", async () => {
    append("s", transcript("s", [["Which wood?"]]));
    for (const _ of [1, 2]) await fire("Stop", "s", first);
    equal(texts("s"), ["Which wood?", "Larch."]);
  });
  await t.step("and after", async () => {
    const rest = transcript("s", [["", "Larch."], ["Which soil?", "Loam."]]);
    append("s", rest.slice(0, -20));
    await fire("Stop", "s", first);
    append("s", rest.slice(-20));
    await fire("Stop", "s", first);
    equal(texts("s"), ["Which wood?", "Larch.", "Which soil?", "Loam."]);
  });
});
