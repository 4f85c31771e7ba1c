import { decodePrompt } from "../../../lib/agents/claude/adapter.ts";
import { promptContext } from "../../../lib/packs/prompt/prompt_context.ts";
import { renderSections } from "../../../lib/text/fit_context.ts";
import { equal, has } from "../../support/assert.ts";
import { installed } from "../../support/machine.ts";
import { CONFIG, open, payload } from "../../support/scratch.ts";
import { SKILL_FILES } from "../../support/skills.ts";

const textOf = async (vault, prompt) =>
  renderSections((await promptContext(vault, decodePrompt(prompt), [".claude/skills"])).context);

Deno.test("the router names at most three skills", async () => {
  const vault = await open(
    Object.fromEntries(
      [..."abcde"].map((name) => [`.claude/skills/${name}/SKILL.md`, '---\ndescription: Use for "tea"\n---']),
    ),
  );
  equal(await textOf(vault, "tea time"), "Skills that may fit this prompt: a, b, c");
});

Deno.test("hints come from presets and patterns", async (t) => {
  const vault = await open({
    [CONFIG]:
      "prompt: { presets: [research, automate, save-plan], hints: [{ text: 'steuer', say: Ask for the year }] }",
  });
  const rows = [
    ["Brainstorm ideas to research", /^[^\n]*brainstorm[^\n]*$/],
    ["Recherchiere Wärmepumpen", "research question"],
    ["From now on use tabs", "hook"],
    ["Draft a roadmap", "save it as a note"],
    ["Meine Steuererklärung", "Ask for the year"],
    ["Fix the typo", /^$/],
  ];
  for (const [prompt, hint] of rows) await t.step(prompt, async () => has(await textOf(vault, prompt), hint));
});

Deno.test("standing rules come on every turn, and nothing else on turns that are no request", async () => {
  const { root, hook } = await installed(
    {
      ...SKILL_FILES,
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
