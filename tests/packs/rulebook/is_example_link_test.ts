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
    "Link to projects like [[Projects/Project Name]].",
    "Embed pictures like ![[image.png]].",
    "Embed with ![[image.png|300]].",
    "Link people, e.g. [[People/Jane Doe]] or [[John Smith]].",
    "Name them in full, like [[Jane Doe]], [[John Smith]] or [[Max Muster]].",
    'For example, write "Met [[Jane Doe]] today".',
    "Verlinke Personen, z. B. [[Erika Mustermann]].",
    "Verlinke mit [[Notizname]].",
    "Use [[double brackets]].",
    "Link people as [[Jane Doe]].",
    "- All relevant [[wikilinks]] to people",
    "## Examples\n\nMet [[Jane Doe]] today.",
  ];
  for (const text of texts) await t.step(text, async () => equal(await faulted(text), []));
});

Deno.test("a link that nothing marks as an example is one", async (t) => {
  const texts = [
    "Keep to [[Writng style]].",
    "Keep to [[Meta/Tone]].",
    "Keep to [[Tone.md]].",
    "Copy ![[layout.png]].",
    "Keep to [[Writing style#Tone]].",
    "Keep to [the tone](tone.md).",
    "For the rest, see [[Tone]].",
    "[[Tone]]",
    "Details: [[Writing Conventions]]",
    "The conventions are in [[Writing Conventions]].",
    "Die Regeln stehen in [[Schreibregeln]].",
    "Schreibe wie in [[Schreibregeln]] beschrieben.",
    "Use [[Meeting Template]] for meetings.",
    "Copy [[Templates/Note]].",
    "Link each note to [[Home]].",
    "Be brief, e.g. in titles. The rest is in [[Tone]].",
    "For examples, see [[Tone]].",
    "Write like [[Writng style]].",
  ];
  for (const text of texts) await t.step(text, async () => equal(await faulted(text), FILES));
});

Deno.test("a list of links is an index in a rule, and a pattern in a command or skill", async (t) => {
  for (const text of ["- [[Tone]]", "- [[Tagging Rules]] - how to tag", "1. [[Schlagwörter]]: wie du sie vergibst"]) {
    await t.step(text, async () => equal(await faulted(text), ["CLAUDE.md", ".claude/rules/a.md"]));
  }
});
