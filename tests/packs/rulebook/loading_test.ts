// The checks on what the client does not load.
import { readSkills } from "../../../lib/instructions/read_skills.ts";
import { checkRulebook } from "../../../lib/packs/rulebook/check_rulebook.ts";
import { equal, has } from "../../support/assert.ts";
import { LOADING_FILES, LOADING_FORMS } from "../../support/loading_forms.ts";
import { open, WINDOWS } from "../../support/scratch.ts";

/** Other file systems take any letter case, and then so does the client. */
const ON_LINUX = { ignore: Deno.build.os !== "linux" };
const SKILL = "---\nname: x\ndescription: D\n---\n";

const faultedIn = async (files) => checkRulebook(await open(files)).findings.map(({ file }) => file);

Deno.test("a form that the client does not load gets one finding, which says how to mend it", ON_LINUX, async (t) => {
  const { findings } = checkRulebook(await open(LOADING_FILES));
  for (const { name, file, advice } of LOADING_FORMS) {
    await t.step(name, () => {
      const messages = findings.filter((finding) => finding.file === file).map(({ message }) => message);
      equal(messages.length, advice ? 1 : 0, messages.join("\n"));
      if (advice) has(messages[0], advice);
    });
  }
});

Deno.test("the router knows exactly the skills that the client loads", ON_LINUX, async () => {
  const loaded = LOADING_FORMS.filter(({ name, advice }) => name.startsWith("skills/") && !advice);
  const known = readSkills(
    await open({ ...LOADING_FILES, ".claude/Skills/x/SKILL.md": SKILL }),
    [".claude/skills"],
    [],
  );
  equal(
    known.map(({ name }) => `skills/${name}/SKILL.md`).filter((name) => !name.startsWith("skills/call")),
    loaded.map(({ name }) => name).sort(),
  );
});

Deno.test("a root instruction or a folder in the wrong letter case is not loaded", ON_LINUX, async (t) => {
  for (const path of ["claude.md", ".claude/Skills/x/SKILL.md", ".claude/Rules/a.md", ".Claude/commands/a.md"]) {
    await t.step(path, async () => equal(await faultedIn({ [path]: SKILL }), [path]));
  }
});

Deno.test("no finding for", async (t) => {
  const rows = [
    ["a skill's own files", {
      ".claude/skills/x/SKILL.md": `${SKILL}Follow parts/one/SKILL.md and @reference.md`,
      ".claude/skills/x/reference.md": SKILL,
      ".claude/skills/x/SKILL.v2.md": SKILL,
      ".claude/skills/x/parts/one/SKILL.md": SKILL,
      ".claude/skills/x/templates/basic/SKILL.md": SKILL,
    }],
    ["what lies beside skills for people, or is shared by them", {
      ".claude/skills/README.md": "# Skills",
      ".claude/skills/skill-rules.json": "{}",
      ".claude/skills/shared/tone.md": "Be brief.",
      ".claude/skills/glossary.md": "Terms.",
      ".claude/skills/x/SKILL.md": `${SKILL}Read \`../glossary.md\`.`,
    }],
    ["notes without frontmatter among the skills", {
      ".claude/skills/NOTES.md": "# Notes",
      ".claude/skills/ATTRIBUTION.md": "Thanks.",
      ".claude/skills/shared/shared.md": "Be brief.",
    }],
    ["drafts among the skills", {
      ".claude/skills/_archive/old/SKILL.md": SKILL,
      ".claude/skills/writing/_next/SKILL.md": SKILL,
      ".claude/skills/_drafts/new.md": SKILL,
    }],
    ["Cursor's copy of a rule", { ".claude/rules/a.mdc": "One.", ".claude/rules/a.md": "One." }],
    ["made-up paths", { "CLAUDE.md": "Import with @path/to/file.md, @filename.md or @your-file.md." }],
    ["packages that look like files", { "CLAUDE.md": "We use @angular/core@17.0.x and @auth/core.js.\n- @a/b.js" }],
    ["tags that are also the names of notes", {
      "CLAUDE.md": "Tag tasks with @Home or @Inbox, and ideas with @todo\n\n@Home is for chores.\n\n- @Inbox",
      "Home.md": "",
      "Inbox.md": "",
      "todo.md": "",
    }],
    ["a sentence that ends in a file's name", {
      "CLAUDE.md": "@claude please update notes.md\n\nAsk @Anna about plan.md\n\n@types/node is in package.json",
    }],
    ["a plugin among the skills", {
      ".claude/skills/p/.claude-plugin/plugin.json": '{"name": "p"}',
      ".claude/skills/p/skills/x/SKILL.md": SKILL,
    }],
    ["an import that is switched off on purpose", {
      "CLAUDE.md": "`@a.md` \\@a.md ~~@a.md~~ x <!-- @a.md -->\n\n<!--\n@a.md\n-->\n\n```\n@a.md\n```\n\n    @a.md",
      "a.md": "",
    }],
    ["people, packages and addresses", {
      "CLAUDE.md": "Tag @claude or [[@Anna]], mail x@a.md, use @types/node and @example.org, not @templates.",
      "Anna.md": "",
      "@Anna.md": "",
      "a.md": "",
      "example.md": "",
      "templates/t.md": "",
    }],
    ["placeholders", { "CLAUDE.md": "@<file>.md @$NAME.md @docs/{name}.md @notes/*.md @~/a.md" }],
    ["a miswritten import whose file is loaded anyway", { "CLAUDE.md": "@a.md\n\nAs (@a.md) says.", "a.md": "" }],
    ["a path in an agent's text", { ".claude/agents/x.md": `${SKILL}Read (@a.md).`, "a.md": "" }],
    ["AGENTS.md alone", { "AGENTS.md": "Two." }],
    ["AGENTS.md beside an empty CLAUDE.md", { "CLAUDE.md": "", "AGENTS.md": "Two." }],
    ["an imported AGENTS.md", { ".claude/CLAUDE.md": "@../AGENTS.md", "AGENTS.md": "Two." }],
    ["a copied AGENTS.md", { "CLAUDE.md": "# Claude\r\nOne.\r\nTwo.\r\n", "AGENTS.md": "# Agents\n\nTwo.\n" }],
    ["an AGENTS.md that sends other agents to CLAUDE.md", { "CLAUDE.md": "One.", "AGENTS.md": "Read `CLAUDE.md`." }],
  ];
  for (const [name, files] of rows) await t.step(name, async () => equal(await faultedIn(files), []));
});

Deno.test("a CLAUDE.md that is a link to AGENTS.md loads it", { ignore: WINDOWS }, async () => {
  const vault = await open({ "AGENTS.md": "Two." });
  Deno.symlinkSync("AGENTS.md", `${vault.root}/CLAUDE.md`);
  equal(checkRulebook(vault).findings, []);
});

Deno.test("a missing file is found in an import that is miswritten too", async (t) => {
  for (const text of ["见 @gone.md。请遵守", "@Übel.md", "@gone.md's", '@"gone.md"', "@file.md", "@lib/gone.js"]) {
    await t.step(text, async () => equal(await faultedIn({ "CLAUDE.md": text }), ["CLAUDE.md"]));
  }
});

Deno.test("a missing file with a blank in its name is named in full", async (t) => {
  const rows = [
    ["@Meta/Old Rules.md", "Meta/Old Rules.md"],
    ["Read @Meta/Old Rules.md first.", "Meta/Old Rules.md"],
    ['Read @"Gone/Old Rules2.md" first.', "Gone/Old Rules2.md"],
    ["@Old Rules.md", "Old Rules.md"],
    ["- @Old Rules.md", "Old Rules.md"],
    ["@./old house rules.md", "./old house rules.md"],
    ["@00 - Gone/old rules.md", "00 - Gone/old rules.md"],
    ["See @Old%20Rules.md", "Old Rules.md"],
  ];
  for (const [text, path] of rows) {
    await t.step(text, async () => {
      const { findings } = checkRulebook(await open({ "CLAUDE.md": text, "Meta/a.md": "" }));
      equal(findings.map(({ message }) => message), [`line 1: @${path} — the imported file does not exist`]);
    });
  }
});

Deno.test("an import of a symbolic link to nothing is one of a missing file", { ignore: WINDOWS }, async () => {
  const vault = await open({ "CLAUDE.md": "@Meta/style.md", "Meta/a.md": "" });
  Deno.symlinkSync("gone.md", `${vault.root}/Meta/style.md`);
  has(checkRulebook(vault).findings[0]?.message ?? "", "@Meta/style.md — the imported file does not exist");
});

Deno.test("a miswritten import that cannot be looked up gets a warning", { ignore: WINDOWS }, async () => {
  const vault = await open({ "CLAUDE.md": "As (@Loop/a.md) says." });
  Deno.symlinkSync("Loop", `${vault.root}/Loop`);
  has(checkRulebook(vault).warnings.join(), "Loop/a.md was not checked");
});

Deno.test("a misnamed file is not to be renamed over another", async () => {
  const { findings } = checkRulebook(await open({ ".claude/rules/a.markdown": "One.", ".claude/rules/a.md": "Two." }));
  has(findings[0].message, "but loads .claude/rules/a.md — merge the two");
});
