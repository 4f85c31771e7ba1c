import { checkRulebook, rulebookReport } from "../../../lib/packs/rulebook/check_rulebook.ts";
import { equal, has } from "../../support/assert.ts";
import { FORMS } from "../../support/frontmatter_forms.ts";
import { CONFIG, open, scratch, WINDOWS, write } from "../../support/scratch.ts";

const agent = (name, more = "") => `---\nname: ${name}\ndescription: D\n${more}---\n`;
const found = (vault) => checkRulebook(vault).findings.map(({ check, file }) => `${check} ${file}`);

for (
  const [name, files, expected] of [
    ["an empty vault", {}, []],
    ["frontmatter that the client would not see", {
      ".claude/agents/README.md": "# Agents",
      ".claude/agents/late.md": `\n${agent("late")}`,
      ".claude/commands/plain.md": "Do it.",
      ".claude/skills/open/SKILL.md": "---\ndescription: D\n",
      ".claude/skills/bare/SKILL.md": "Body",
      ".claude/skills/bare/notes.md": "---\n: [\n---\n",
    }, ["agents/late.md", "skills/bare/SKILL.md", "skills/open/SKILL.md"].map((path) => `frontmatter .claude/${path}`)],
    ["dead links, but not paths that exist or examples", {
      "CLAUDE.md":
        "[[Note]] `[[x]]` [s](.claude/skills/a/SKILL.md#two-words) [d](dir/) [c](.claude/settings.json) [[units]]",
      "AGENTS.md": "[[Note#Nope]]",
      "Note.md": "[[Not in the layer]]",
      "dir/x.png": "",
      ".claude/settings.json": "{}",
      ".claude/rules/units.md": "[up](../../../outside.md)",
      ".claude/skills/a/SKILL.md": `${agent("a")}## Two words\n[r](ref.md#Part) [t](url) [x]($DIR/x.md) [[#Two words]]`,
      ".claude/skills/a/ref.md": "# Part\n[gone](gone.md)",
    }, ["links AGENTS.md", "links .claude/skills/a/ref.md"]],
    ["dead and circular imports, but not mentions", {
      "CLAUDE.md":
        "@docs/a.md. `@no.md` a@b.md @team @scope/package @~/x.md @../out.md @my\\ file.md\n```\n@no.md\n```",
      "my file.md": "@docs/a.md",
      "docs/a.md": "@b.md",
      "docs/b.md": "@gone.md @../CLAUDE.md",
    }, ["imports docs/b.md", "imports docs/b.md"]],
    ["an import in a command, which may start at the root", {
      ".claude/commands/c.md": "@a.md @gone.md @$ARGUMENTS.md",
      "a.md": "",
    }, ["imports .claude/commands/c.md"]],
    ["a rule that nothing reaches", {
      "CLAUDE.md": "@AI/Regelwerk/a.md and `AI/Regelwerk/b.md`, xd.md",
      "Note.md": "[[c]] `[[d]]`",
      ...Object.fromEntries([..."abcd"].map((name) => [`AI/Regelwerk/${name}.md`, `[[${name}]]`])),
      ".claude/rules/e.md": "",
    }, ["orphans AI/Regelwerk/d.md"]],
    ["duplicate names and a missing skill", {
      ".claude/agents/a.md": agent("one", "skills: [one, plugin:x, cmd]\n"),
      ".claude/agents/sub/b.md": agent("one", "skills: one, gone\n"),
      ".claude/commands/cmd.md": "",
      ".claude/skills/one/SKILL.md": "---\ndescription: D\n---\n",
      ".claude/skills/two/SKILL.md": agent("one"),
    }, [
      "duplicates .claude/agents/sub/b.md",
      "duplicates .claude/skills/two/SKILL.md",
      "agent-skills .claude/agents/sub/b.md",
    ]],
    ["root instructions over the budget", { "CLAUDE.md": "x".repeat(40_001), "AGENTS.md": "x".repeat(40_000) }, [
      "size CLAUDE.md",
    ]],
    [
      "exactly the agents that the client drops",
      Object.fromEntries(FORMS.map(({ name, text }) => [`.claude/agents/${name}.md`, text])),
      FORMS.filter(({ loads }) => !loads).map(({ name }) => `frontmatter .claude/agents/${name}.md`).sort(),
    ],
  ]
) {
  Deno.test(`checkRulebook() on ${name}`, async () => equal(found(await open(files)), expected));
}

Deno.test("rulebookReport() keeps the German lines to the letter", async () => {
  const files = {
    "CLAUDE.md": "[[pruefwerkzeuge]]",
    "AI/Regelwerk/pruefwerkzeuge.md": "---\nstatus: pending-review\n---\n",
  };
  const report = async (config, more) => {
    const vault = await open({ ...files, ...more, [CONFIG]: `language: de\n${config}` });
    return rulebookReport(checkRulebook(vault), vault);
  };
  has(await report(""), /^\[klein\] AI\/Regelwerk\/pruefwerkzeuge.md — status: pending-review — Freigabe steht aus$/m);
  equal(await report("rulebook: { off: approval }"), "Keine der 7 gelaufenen Prüfungen hat angeschlagen.");
  has(await report("", { "AGENTS.md": new Uint8Array([0xFF, 0xFE, 97, 0]) }), /^ACHTUNG.*AGENTS.md/m);
});

Deno.test("a linked skill counts, and one outside the vault is not read", { ignore: WINDOWS }, async () => {
  const vault = await open({
    ".claude/agents/a.md": agent("a", "skills: [near, far]\n"),
    ".claude/skills/.keep": "",
    ".agents/near/SKILL.md": "Body",
  });
  Deno.symlinkSync("../../.agents/near", `${vault.root}/.claude/skills/near`);
  Deno.symlinkSync(write(scratch(), { "SKILL.md": "Body" }), `${vault.root}/.claude/skills/far`);
  equal(found(vault), ["frontmatter .claude/skills/near/SKILL.md"]);
});
