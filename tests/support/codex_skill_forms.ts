// Skills in the forms that people save them in, with the words that name the fault of those that Codex does not load.
const skill = (name, fields = "description: Does it") => `---\nname: ${name}\n${fields}\n---\nText\n`;
const form = (path, text, fault) => ({ path: `.agents/skills/${path}`, text, fault });

export const CODEX_SKILL_FORMS = [
  form("plain/SKILL.md", skill("plain")),
  form("plain/inner/SKILL.md", skill("inner")),
  form("crlf/SKILL.md", skill("crlf").replaceAll("\n", "\r\n")),
  form("unnamed/SKILL.md", "---\ndescription: Does it\n---\n"),
  form("colon/SKILL.md", skill("colon", "description: Use when: asked")),
  form("hint/SKILL.md", skill("hint", "description: Does it\nargument-hint: [a] [b]")),
  form("a/b/c/d/e/six/SKILL.md", skill("six")),
  form("a/b/c/d/e/f/seven/SKILL.md", skill("seven"), "six folders"),
  form("flat.md", skill("flat"), "NAME/SKILL.md"),
  form("lower/skill.md", skill("lower"), "NAME/SKILL.md"),
  form("bom/SKILL.md", `\uFEFF${skill("bom")}`, "byte order mark"),
  form("bare/SKILL.md", "Text", "does not start with frontmatter"),
  form("silent/SKILL.md", "---\nname: silent\n---\n", "description"),
  form("list/SKILL.md", skill("list", "description: [Does it]"), "description"),
  form("quote/SKILL.md", skill("quote", 'description: "Does it'), "not valid YAML"),
  form("long/SKILL.md", skill("n".repeat(65)), "64 characters"),
];
