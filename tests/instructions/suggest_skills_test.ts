import { decodePrompt } from "../../lib/agents/claude/adapter.ts";
import { suggestSkills } from "../../lib/instructions/suggest_skills.ts";
import { equal } from "../support/assert.ts";
import { open } from "../support/scratch.ts";
import { SKILL_FILES } from "../support/skills.ts";

Deno.test("the router follows inflected words and trigger phrases, and respects what a skill is not for", async (t) => {
  const vault = await open(SKILL_FILES);
  const rows = [
    ["I am merging two documents", "pdf-tools"],
    ["extract the tables from this spreadsheet"],
    ["Pruefe bitte den Betrag auf der Rechnung des Kunden", "rechnung"],
    ["Создай еженедельный отчет о проекте", "otchet"],
    ["After lunch and a long walk by the river: GELD HER!", "rechnung"],
    ["look online", "plugin-note"],
    ["Write a script that counts notes"],
    ["Where am I?", "wrap-up"],
    ["ok, that's it", "wrap-up"],
    ["Moreover, how long do eggs boil?"],
    ["Which tables seat eight guests at a wedding?"],
    ["/rechnung für Kunden"],
  ];
  for (const [prompt, skill] of rows) {
    await t.step(prompt, async () => {
      const suggested = await suggestSkills(vault, decodePrompt(prompt), [".claude/skills"], []);
      equal(suggested.map(({ name }) => name), skill ? [skill] : []);
    });
  }
});

Deno.test("the words that route a short prompt are not enough in a long one", async () => {
  const others = "apple birch cedar daisy elder fern gorse hazel iris juniper kelp larch maple nettle olive poppy";
  const skill = (name, about) => ({ [`.claude/skills/${name}/SKILL.md`]: `---\ndescription: ${about}\n---\n` });
  const plants = others.split(" ").map((plant, index) => skill(`plant-${index}`, `Grows ${plant}`));
  const vault = await open(Object.assign(skill("boats", "Plans a harbour visit"), ...plants));
  const routed = async (prompt) =>
    (await suggestSkills(vault, decodePrompt(prompt), [".claude/skills"], [])).map(({ name }) => name);
  equal(await routed("a harbour visit"), ["boats"]);
  equal(await routed(`a harbour visit with ${others}`), []);
});
