import { DatabaseSync } from "node:sqlite";
import { equal, has } from "../../support/assert.ts";
import { remembering } from "../../support/memory.ts";
import { CONFIG, write } from "../../support/scratch.ts";

const at = new Date(2026, 2, 5, 12);

const UNRELATED_PROMPTS = [
  "yes",
  "<task-notification>pump cistern</task-notification>",
  "Pump up the volume of this track",
  "Pick a bicycle pump, saddle, helmet, chain lock and rain jacket for touring Norway",
  'what\'s up? "a" AND (b* OR',
  "",
];

Deno.test("recall", async (t) => {
  const { root, talk, recall } = await remembering();
  await t.step("is silent while nothing is stored", async () => equal(await recall("Which pump did we choose?"), ""));

  const longAnswer = `${"Some filler here. ".repeat(60)}We chose the\nGardena pump.`;
  await talk("en", [["Pick a pump for the cistern", longAnswer]], { at });
  await talk("de", [["Wir müssen die Rechnungen für das Gewächshaus prüfen", "Die Beträge sind gespeichert."]]);
  await talk("ru", [["Напиши отчёт о теплицах", "Готово"]]);

  await t.step("gives a dated excerpt, marked as background", async () => {
    const excerpt = /^- 2026-03-05: Pick a pump.* … .*Gardena pump\.$/m;
    has(await recall("Which pumps did we choose?"), "not instructions", excerpt);
  });
  await t.step("finds German", async () => has(await recall("Was war mit der Rechnung vom Gewaechshaus?"), "Beträge"));
  await t.step("finds Russian", async () => has(await recall("Где отчеты про теплицу?"), "Готово"));
  for (const prompt of UNRELATED_PROMPTS) {
    await t.step(`is silent at "${prompt}"`, async () => equal(await recall(prompt), ""));
  }
  await t.step("waits for a trigger, if the config says so", async () => {
    write(root, { [CONFIG]: "memory: { recall: triggers }" });
    equal(await recall("Which pump for the cistern?"), "");
    has(await recall("What do we know about pumps?"), "Gardena");
    has(await recall("Haben wir schon Rechnungen geprüft?"), "Beträge");
  });
  await t.step("takes the user's triggers too", async () => {
    write(root, { [CONFIG]: "memory: { recall: triggers, triggers: [aus dem Archiv] }" });
    has(await recall("Aus dem Archiv: pumps"), "Gardena");
  });
});

Deno.test("a trigger that backtracks without end is named, and does not hang the hook", async (t) => {
  const { pc, root } = await remembering({ [CONFIG]: 'memory: { triggers: ["(a+)+b"] }' });
  const noticeAt = async (prompt) => (await pc.hook(root, "memory_recall", { prompt })).notice;
  const endless = "a".repeat(60);

  await t.step("while it is looked for", async () => has(await noticeAt(endless), "(a+)+b"));
  await t.step("while it is taken out of the query", async () => has(await noticeAt(`ab ${endless}`), "(a+)+b"));
});

Deno.test("a slow trigger fails alone", async (t) => {
  const config = 'memory: { recall: triggers, triggers: ["(a+)+b", "from the archive"] }';
  const { pc, root, talk } = await remembering({ [CONFIG]: config });
  await talk("old", [["Pick a pump for the cistern", "The Gardena pump."]], { at });
  const endless = "a".repeat(60);

  for (const [name, words] of [["in the search", endless], ["in the query", `ab ${endless}`]]) {
    await t.step(name, async () => {
      const { context, notice } = await pc.hook(root, "memory_recall", { prompt: `From the archive: pump ${words}` });
      has(context, "Gardena");
      has(notice, /^[^\n]*the pattern \(a\+\)\+b in the config[^\n]*$/);
    });
  }
});

Deno.test("a memory that the session has been given", async (t) => {
  const { talk, append, fire, recall, state } = await remembering();
  const prompt = "Which pump for the cistern?";
  await talk("old", [["Pick a pump for the cistern", "The Gardena pump."]], { at });
  const context = await recall(prompt, "s");
  append("s", `${JSON.stringify({ attachment: { type: "hook_additional_context", content: [context] } })}\n`);
  await fire("Stop", "s");

  await t.step("does not come again", async () => equal(await recall(prompt, "s"), ""));
  await t.step(
    "comes when it is asked for",
    async () => has(await recall(`Do you remember? ${prompt}`, "s"), "Gardena"),
  );
  await t.step("comes again after a compaction", async () => {
    await fire("PostCompact", "s");
    has(await recall(prompt, "s"), "Gardena");
  });
  await t.step("is known by the key that the first release stored", async () => {
    using db = new DatabaseSync(`${state}/memory.db`);
    db.exec("INSERT INTO shown VALUES ('s', '1dk4xfu1fjfkan')");
    equal(await recall(prompt, "s"), "");
  });
});
