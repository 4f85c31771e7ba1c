import { checkRulebook } from "../../../lib/packs/rulebook/check_rulebook.ts";
import { equal } from "../../support/assert.ts";
import { open } from "../../support/scratch.ts";

const FILES = ["CLAUDE.md", ".claude/rules/a.md", ".claude/skills/a/SKILL.md", ".claude/commands/a.md"];

/** Those of `FILES` that get a finding if each holds `text`. */
async function faulted(text) {
  const files = Object.fromEntries(FILES.map((path) => [path, `---\ndescription: D\n---\n${text}\n`]));
  const { findings } = checkRulebook(await open({ ...files, "Writing style.md": "" }));
  return findings.map(({ file }) => file);
}

Deno.test("an example link is no finding", async (t) => {
  const texts = [
    "Use [[wikilinks]].",
    "- Link people as [[Person Name]] or [[Note Title|shown text]]",
    "Point to a part with [[Note#Heading]], and embed with ![[Note]].",
    "Name it [[Daily/YYYY-MM-DD]] or [[path/to/note]].",
    "Never write [title](url).",
  ];
  for (const text of texts) await t.step(text, async () => equal(await faulted(text), []));
});

Deno.test("a link that looks like a slip is one", async (t) => {
  const texts = [
    "Keep to [[Writng style]].",
    "Keep to [[Meta/Tone]].",
    "Keep to [[Tone.md]].",
    "Copy ![[layout.png]].",
    "Keep to [[Writing style#Tone]].",
    "Keep to [the tone](tone.md).",
    "For the rest, see [[Tone]].",
    "[[Tone]]",
  ];
  for (const text of texts) await t.step(text, async () => equal(await faulted(text), FILES));
});

Deno.test("a list of links points somewhere in a rule, and is a pattern in a command or skill", async () => {
  equal(await faulted("- [[Related note]]"), ["CLAUDE.md", ".claude/rules/a.md"]);
});
