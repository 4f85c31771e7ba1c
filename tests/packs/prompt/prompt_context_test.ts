import { decodePrompt } from "../../../lib/agents/claude/decode_text.ts";
import { promptContext } from "../../../lib/packs/prompt/prompt_context.ts";
import { renderSections } from "../../../lib/text/fit_context.ts";
import { equal, has } from "../../support/assert.ts";
import { installed } from "../../support/machine.ts";
import { CONFIG, open, payload } from "../../support/scratch.ts";

const SKILLS = Object.fromEntries(
  Object.entries({
    "pdf-tools": "Extract tables from PDF files and merge documents. Not for spreadsheets or scans.",
    "rechnung": '>\n  Erstellt Rechnungen für Kunden und prüft Beträge.\n  Nutze bei "Geld her".',
    "otchet": "Создаёт еженедельные отчёты по проектам",
    "wrap-up": `"Saves a state snapshot. Use when the user says \\"where am I\\" or 'that's it'."`,
    "plugin-note": 'Write a note. Not for local search, use when the user says "look online".',
    "prose": 'Finds filler ("moreover") in drafts',
  }).map((
    [name, description],
  ) => [`.claude/skills/${name}/SKILL.md`, `\uFEFF---\r\ndescription: ${description}\r\n---\r\nSteps.`]),
);
const textOf = async (vault, prompt) => renderSections((await promptContext(vault, decodePrompt(prompt))).context);

Deno.test("the router follows inflected words and trigger phrases, and respects what a skill is not for", async () => {
  const vault = await open(SKILLS);
  for (
    const [prompt, skill] of [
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
    ]
  ) equal(await textOf(vault, prompt), skill ? `Skills that may fit this prompt: ${skill}` : "", prompt);
});

Deno.test("the router names at most three skills", async () => {
  const vault = await open(
    Object.fromEntries(
      [..."abcde"].map((name) => [`.claude/skills/${name}/SKILL.md`, '---\ndescription: Use for "tea"\n---']),
    ),
  );
  has(await textOf(vault, "tea time"), /: a, b, c$/);
});

Deno.test("hints come from presets and patterns", async () => {
  const vault = await open({
    [CONFIG]:
      "prompt: { presets: [research, automate, save-plan], hints: [{ text: 'steuer', say: Ask for the year }] }",
  });
  for (
    const [prompt, hint] of [
      ["Brainstorm ideas to research", /^[^\n]*brainstorm[^\n]*$/],
      ["Recherchiere Wärmepumpen", "research question"],
      ["From now on use tabs", "hook"],
      ["Draft a roadmap", "save it as a note"],
      ["Meine Steuererklärung", "Ask for the year"],
      ["Fix the typo", /^$/],
    ]
  ) has(await textOf(vault, prompt), hint);
});

Deno.test("standing rules come on every turn, and nothing else on turns that are no request", async () => {
  const { root, hook } = await installed(
    {
      ...SKILLS,
      "AI/Rules.md": "---\na: b\n---\n# Rules\n\n- Cite sources. <!-- why -->\n",
      [CONFIG]: "prompt: { rules: Be brief., rules_note: ai/rules, hints: [{ text: '.', say: Hint }] }",
    },
    "--with",
    "prompt",
  );
  const machine = ["task-notification", "rewake"].map((name) => payload(`UserPromptSubmit.${name}`, root).prompt);
  for (const prompt of ["Yes, continue!", "ja bitte", "/daily", ...machine]) {
    equal((await hook("prompt_context", { prompt })).context, "Standing rules:\n- Be brief.\n- Cite sources.");
  }
  has((await hook("prompt_context", { prompt: "merge the PDF documents" })).context, "Be brief", "pdf-tools", "Hint");
  Deno.removeSync(`${root}/AI/Rules.md`);
  has((await hook("prompt_context", { prompt: "yes" })).notice, "rules_note");
});
