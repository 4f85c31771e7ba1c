// Holds the checker to the real client: exactly what the client loads gets no finding.
import { checkRulebook } from "../../lib/packs/rulebook/check_rulebook.ts";
import { equal, has } from "../support/assert.ts";
import { FORMS } from "../support/frontmatter_forms.ts";
import { LOADING_FILES, LOADING_FORMS, SKILL_CALLS } from "../support/loading_forms.ts";
import { installed, machine } from "../support/machine.ts";
import { makeVault, open } from "../support/scratch.ts";
import { claude, runs } from "./claude.ts";

Deno.test("the client loads exactly the frontmatter that the checker accepts", async () => {
  const root = makeVault(Object.fromEntries(FORMS.map(({ name, text }) => [`.claude/agents/${name}.md`, text])));
  await using session = claude(machine(), root);
  await session.say("Hello");
  const { agents } = session.events.find(({ subtype }) => subtype === "init");
  equal(FORMS.filter(({ name }) => agents.includes(name)), FORMS.filter(({ loads }) => loads));
});

Deno.test("the client loads exactly the imports, skills and files that get no finding", async () => {
  const vault = await open(LOADING_FILES);
  const faulted = new Set(checkRulebook(vault).findings.map(({ file }) => file));

  await using session = claude(machine(), vault.root);
  for (const prompt of SKILL_CALLS) await session.say(prompt);
  const sent = JSON.stringify(session.requests.at(-1).body);
  equal(
    LOADING_FORMS.filter(({ mark }) => !sent.includes(mark)).map(({ name }) => name),
    LOADING_FORMS.filter(({ file }) => faulted.has(file)).map(({ name }) => name),
  );
});

Deno.test("the model hears of an import that its command has broken, though the command failed", async () => {
  const { pc, root } = await installed({ "CLAUDE.md": "@Meta/style.md\n", "Meta/style.md": "Be brief.\n" });
  await using session = claude(pc, root, [runs("cd Meta && mv style.md tone.md && false")]);
  has(await session.say("Rename it"), "[major] CLAUDE.md — line 1: @Meta/style.md");
});
