// What the real hook, under its real grant, says of the things that it cannot read.
import { dirname } from "../../../lib/system/paths.ts";
import { equal, has, lacks } from "../../support/assert.ts";
import { installed } from "../../support/machine.ts";
import { CONFIG, scratch, WINDOWS, write } from "../../support/scratch.ts";

const LINKS = { ignore: WINDOWS };
const DENIED = "a file that the hooks may not read";
/** No hook may read this folder. */
const BACKUPS = ".claude/vault-hooks-backups";
const TEA_SKILL = '---\ndescription: Use for "tea"\n---\n';
const WORKING = "rules: Be brief., hints: [{ text: tea, say: Warm the pot }]";

/** The answer to a prompt, in a vault with these files and links. Rules and hints must come, whatever fails. */
async function promptWith(files, links = {}, prompt = "tea time") {
  const { root, hook } = await installed({ [CONFIG]: `prompt: { ${WORKING} }`, ...files }, "--with", "prompt");
  for (const [path, target] of Object.entries(links)) {
    Deno.mkdirSync(dirname(`${root}/${path}`), { recursive: true });
    Deno.symlinkSync(target, `${root}/${path}`);
  }
  const answer = await hook("prompt_context", { prompt });
  has(answer.context, "Be brief.", "Warm the pot");
  return answer;
}

Deno.test("an unreadable folder of skills is named", LINKS, async (t) => {
  const rows = [
    ["a link that loops", {}, { ".claude/skills": "skills" }],
    ["a file in its place", { ".claude/skills": "" }, {}],
    ["a link to a denied folder", { [`${BACKUPS}/a/SKILL.md`]: TEA_SKILL }, { ".claude/skills": `../${BACKUPS}` }],
    ["a link out of the vault", {}, { ".claude/skills": write(scratch(), { "a/SKILL.md": TEA_SKILL }) }],
  ];
  for (const [name, files, links] of rows) {
    await t.step(name, async () => {
      const { context, notice } = await promptWith(files, links);
      has(notice, ".claude/skills was not read");
      lacks(context, "Skills that may fit");
    });
  }
});

Deno.test("an unreadable skill is named, and the others are routed", LINKS, async (t) => {
  const BAD = ".claude/skills/bad/SKILL.md";
  const denied = { [`${BACKUPS}/SKILL.md`]: TEA_SKILL };
  const rows = [
    ["a folder in its place", { [`${BAD}/a`]: "" }, {}],
    ["UTF-16", { [BAD]: new Uint8Array([0xFF, 0xFE, 97, 0]) }, {}],
    ["a link to a denied file", denied, { [BAD]: `../../../${BACKUPS}/SKILL.md` }],
    ["a link to a denied folder", denied, { ".claude/skills/bad": `../../${BACKUPS}` }],
    ["a link out of the vault", {}, { ".claude/skills/bad": write(scratch(), { "SKILL.md": TEA_SKILL }) }],
  ];
  for (const [name, files, links] of rows) {
    await t.step(name, async () => {
      const { context, notice } = await promptWith({ ...files, ".claude/skills/good/SKILL.md": TEA_SKILL }, links);
      has(notice, `${BAD} was not read`);
      has(context, /^Skills that may fit this prompt: good$/m);
    });
  }
});

Deno.test("a skill that links to a folder of the vault is routed", LINKS, async () => {
  const { context, notice } = await promptWith({ "AI/a/SKILL.md": TEA_SKILL }, { ".claude/skills/tea": "../../AI/a" });
  has(context, "this prompt: tea");
  equal(notice, "");
});

Deno.test("a link in place of the rules note gives a notice, and not the file", LINKS, async (t) => {
  const rows = [
    ["to a denied file", "x.md", { "x.md": ".claude/settings.json" }],
    ["to a folder on the way", "x/settings.json", { x: ".claude" }],
    ["out of the vault", "x/a.md", { x: write(scratch(), { "a.md": "SECRET" }) }],
  ];
  for (const [name, note, links] of rows) {
    await t.step(name, async () => {
      const { json, notice } = await promptWith({
        ".claude/settings.json": '{"env":{"KEY":"SECRET"}}',
        [CONFIG]: `prompt: { ${WORKING}, rules_note: ${note} }`,
      }, links);
      has(notice, `${note} was not read`, DENIED);
      lacks(JSON.stringify(json), "SECRET");
    });
  }
});

Deno.test("a hint whose pattern takes too long is named", async () => {
  const hints = "[{ text: '^(a+)+$', say: Never }, { text: tea, say: Warm the pot }]";
  const config = { [CONFIG]: `prompt: { rules: Be brief., hints: ${hints} }` };
  const { context, notice } = await promptWith(config, {}, `${"a".repeat(60)} tea`);
  has(notice, "A hint was skipped: the pattern ^(a+)+$");
  lacks(context, "Never");
});
