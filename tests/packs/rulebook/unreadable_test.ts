// What the checker says of parts that it cannot read. It runs as installed, with its real grant.
import { basename, dirname } from "../../../lib/system/paths.ts";
import { equal, has, lacks } from "../../support/assert.ts";
import { installed } from "../../support/machine.ts";
import { scratch, WINDOWS, write } from "../../support/scratch.ts";

const UTF_16 = new Uint8Array([0xFF, 0xFE, 97, 0]);
const SECRET = "[[s3cret link]] @s3cret.md\n\n# s3cret heading\n";
const DENIED = {
  ".claude/settings.json": `{"note": "[[s3cret link]] @s3cret.md "}`,
  ".claude/vault-hooks-backups/s3cret-name.md": SECRET,
  ".claude/vault-hooks-backups/copy.md": SECRET,
};
const AGENT = { ".claude/agents/a.md": "---\nname: a\ndescription: D\nskills: [tea]\n---\n" };
const RULE = { "AI/Regelwerk/rule.md": "" };

/** The installed checker's result, with each finding as its check and file. `links` maps paths to their targets. */
async function check(files, links = {}) {
  const { pc, root } = await installed();
  write(root, files);
  for (const [path, target] of Object.entries(links)) {
    Deno.mkdirSync(dirname(`${root}/${path}`), { recursive: true });
    Deno.symlinkSync(target, `${root}/${path}`);
  }

  const launcher = `${root}/.vault-tools/session-hooks/rulebook-checker`;
  const { stdout, stderr } = await pc.run(launcher, [], { env: { VAULT_HOOKS_JSON: "1" } });
  equal(stderr, "");
  const { checks, findings, warnings } = JSON.parse(stdout);
  return { stdout, checks, findings: findings.map(({ check, file }) => `${check} ${file}`), warnings };
}

Deno.test("an unreadable part is named, and all checks run on the rest", { ignore: WINDOWS }, async (t) => {
  for (const path of [".claude/skills", ".claude/agents", ".claude/rules/a.md", "AGENTS.md", "AI"]) {
    await t.step(path, async () => {
      const result = await check({ "CLAUDE.md": "[x](docs/gone.md)" }, { [path]: basename(path) });
      equal([result.checks, result.findings, result.warnings.length], [11, ["links CLAUDE.md"], 1]);
      has(result.warnings[0], new RegExp(`^${path}.* was not checked: `));
    });
  }
});

Deno.test("nothing unreadable is taken for absent", { ignore: WINDOWS }, async (t) => {
  const rows = [
    ["a skill, in an unreadable folder of skills", AGENT, { ".claude/skills": "skills" }, 'skill "tea" could not'],
    ["a skill whose own folder is unreadable", AGENT, { ".claude/skills/tea": "tea" }, 'skill "tea" could not'],
    [
      "a skill whose name is unreadable",
      { ...AGENT, ".claude/skills/x/SKILL.md": UTF_16 },
      {},
      'skill "tea" could not',
    ],
    ["a skill that is a command", { ...AGENT, ".claude/commands/tea.md": UTF_16 }, {}, "tea.md was not checked"],
    ["an import in an unreadable folder", { "CLAUDE.md": "@docs/a.md" }, { docs: "docs" }, "docs/a.md was not checked"],
    ["an imported file", { "CLAUDE.md": "@a.md" }, { "a.md": "a.md" }, "a.md was not checked"],
    ["a link into an unreadable folder", { "CLAUDE.md": "[a](docs/a.md)" }, { docs: "docs" }, "a.md) could not"],
    ["a link by name", { "CLAUDE.md": "[[rule]]" }, { "AI/Regelwerk": "Regelwerk" }, "[[rule]] could not"],
    [
      "a link to a rule",
      { "CLAUDE.md": "[[units]]", ".claude/rules/units.md": UTF_16 },
      {},
      "units.md was not checked",
    ],
    ["a link to a heading", { "CLAUDE.md": "[[Note#Part]]", "Note.md": UTF_16 }, {}, "Note.md was not checked"],
    ["a rule that CLAUDE.md may load", { ...RULE, "CLAUDE.md": UTF_16 }, {}, /rule.md: whether .* CLAUDE.md/],
    ["a rule that a note may link to", { ...RULE, "Note.md": UTF_16 }, {}, /rule.md: whether .* Note.md/],
    ["a rule that a skill may name", RULE, { ".claude/skills": "skills" }, /rule.md: whether .* .claude\/skills/],
    [
      "a rule that a CLAUDE.md outside the vault may load",
      RULE,
      { "CLAUDE.md": `${write(scratch(), { "a.md": "" })}/a.md` },
      /rule.md: whether .* CLAUDE.md/,
    ],
  ];
  for (const [name, files, links, warning] of rows) {
    await t.step(name, async () => {
      const { findings, warnings } = await check(files, links);
      equal(findings, []);
      has(warnings.join("\n"), warning);
    });
  }
});

Deno.test("a skill behind a link that leads nowhere is missing", { ignore: WINDOWS }, async () => {
  const { findings, warnings } = await check(AGENT, { ".claude/skills/tea": "gone" });
  equal(findings, ["agent-skills .claude/agents/a.md"]);
  equal(warnings, [".claude/skills/tea was not checked: a symbolic link that leads nowhere"]);
});

Deno.test("the checker is silent on what it does not need to read", { ignore: WINDOWS }, async (t) => {
  const outside = write(scratch(), { "SKILL.md": SECRET });
  const rows = [
    ["an unreadable note that nothing depends on", { ...RULE, "CLAUDE.md": "[[rule]]", "Note.md": UTF_16 }, {}],
    ["a skill outside the vault", AGENT, { ".claude/skills/tea": outside }],
    ["an import outside the vault", { "CLAUDE.md": "@far/SKILL.md [a](far/SKILL.md#x)" }, { far: outside }],
    [
      "the settings, named as a file",
      { ...DENIED, "CLAUDE.md": "@.claude/settings.json [[.claude/settings.json]]" },
      {},
    ],
  ];
  for (const [name, files, links] of rows) {
    await t.step(name, async () => {
      const { findings, warnings } = await check(files, links);
      equal({ findings, warnings }, { findings: [], warnings: [] });
    });
  }
});

Deno.test("no symbolic link gets a denied file's text into the result", { ignore: WINDOWS }, async (t) => {
  const backups = ".claude/vault-hooks-backups";
  const rows = [
    ["CLAUDE.md", {}, { "CLAUDE.md": ".claude/settings.json" }],
    ["a rule", {}, { ".claude/rules/a.md": "../settings.json" }],
    ["a folder of rules", {}, { ".claude/rules": "vault-hooks-backups" }],
    ["an import", { "CLAUDE.md": "@x.md" }, { "x.md": ".claude/settings.json" }],
    ["a folder on the way to an import", { "CLAUDE.md": "@docs/copy.md" }, { docs: backups }],
    ["a link's target", { "CLAUDE.md": "[[x#s3cre heading]]" }, { "x.md": `${backups}/copy.md` }],
    ["a folder on the way to a link's target", { "CLAUDE.md": "[a](docs/copy.md#s3cre-heading)" }, { docs: backups }],
  ];
  for (const [name, files, links] of rows) {
    await t.step(name, async () => {
      const { stdout, findings } = await check({ ...DENIED, ...files }, links);
      lacks(stdout, "s3cret");
      equal(findings, []);
      has(stdout, "a file that the hooks may not read");
    });
  }
});

Deno.test("instructions behind a link out of the vault are named as not checked", { ignore: WINDOWS }, async (t) => {
  const outside = write(scratch(), { "a.md": SECRET });
  const rows = [
    ["CLAUDE.md", `${outside}/a.md`],
    [".claude/agents/a.md", `${outside}/a.md`],
    [".claude/skills/tea/SKILL.md", `${outside}/a.md`],
    [".claude/rules", outside],
    [".claude/skills", outside],
  ];
  for (const [path, target] of rows) {
    await t.step(path, async () => {
      const { warnings } = await check({}, { [path]: target });
      equal(warnings, [`${path} was not checked: a symbolic link that leads out of the vault`]);
    });
  }
});
