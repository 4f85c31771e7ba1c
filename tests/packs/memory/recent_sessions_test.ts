import { equal, has } from "../../support/assert.ts";
import { remembering } from "../../support/memory.ts";

const daysAgo = (days, hour = 12) => new Date().setHours(hour - 24 * days, 0, 0, 0);
const passagesIn = (context) => [...context.matchAll(/^- [\d-]+: (.*)/gm)].map(([, text]) => text);

Deno.test("a question about a recent day", async (t) => {
  const { talk, recall, append, fire } = await remembering();
  await talk("old", [["Mend the pump", "The pump should work now. Gut gemacht."]], { at: daysAgo(40) });
  await talk("long", [["Sort the photos", "Sorted."]], { at: daysAgo(30) });
  await talk("long", [["Print the photos", "Printed."]], { at: daysAgo(1, 0), first: 1 });
  await talk("long", [["Frame the photos", "Framed."]], { at: Date.now(), first: 2 });
  await talk("before", [["Order larch", "Ordered."]], { at: daysAgo(2, 23) });
  await talk("last", [["Plane die Zisterne", "Wir nehmen Beton."]], { at: daysAgo(1) });
  await talk("today", [["Tag the recipes", "Tagged."]], { at: Date.now() });

  const yesterday = ["Print the photos … Printed.", "Plane die Zisterne … Wir nehmen Beton."];
  const rows = [
    ["What did we do yesterday?", yesterday],
    ["What did we work on yesterday?", yesterday],
    ["Do you remember what we did yesterday?", yesterday],
    ["Was haben wir gestern eigentlich alles gemacht?", yesterday],
    ["Что мы делали вчера?", yesterday],
    ["Was haben wir vorgestern gemacht?", ["Order larch … Ordered."]],
    ["What did we do the day before yesterday?", ["Order larch … Ordered."]],
    ["Who won yesterday?", []],
    ["Who was the president yesterday?", []],
    ["Where was my dentist yesterday?", []],
  ];
  for (const [prompt, passages] of rows) {
    await t.step(prompt, async () => equal(passagesIn(await recall(prompt)), passages));
  }
  await t.step("with a subject, finds that", async () => {
    has(await recall("Was haben wir gestern zur Zisterne entschieden?"), "Beton");
  });
  await t.step("gets nothing that the session has been given", async () => {
    const content = [await recall("What did we do yesterday?", "s")];
    append("s", `${JSON.stringify({ attachment: { type: "hook_additional_context", content } })}\n`);
    await fire("Stop", "s");
    equal(await recall("What did we do yesterday?", "s"), "");
  });
});
