// The hooks as Codex starts them: through a shell, with their real grants.
import { handlersIn } from "../../../lib/agents/common/settings_text.ts";
import { equal, has, lacks } from "../../support/assert.ts";
import { CODEX_SKILL_FORMS } from "../../support/codex_skill_forms.ts";
import { answerOf, installed, needs } from "../../support/machine.ts";
import { dueHandlers } from "../../support/matchers.ts";
import { manyNotes } from "../../support/recording.ts";
import { CONFIG, read, write } from "../../support/scratch.ts";

const patch = (...lines) => ({
  tool_name: "apply_patch",
  tool_input: { command: `*** Begin Patch\n${lines.join("\n")}\n*** End Patch\n` },
});

async function inCodex(files, ...args) {
  const vault = await installed(files, "--agent", "codex", ...args);
  const { pc, root } = vault;
  async function fire(hook_event_name, fields) {
    const event = { hook_event_name, session_id: "s", cwd: root, ...fields };
    const handlers = dueHandlers(handlersIn(read(`${root}/.codex/hooks.json`), ""), event);
    const options = { cwd: root, stdin: JSON.stringify(event) };
    const answers = await Promise.all(
      handlers.map(async ({ command }) => answerOf(await pc.run("/bin/sh", ["-c", command], options))),
    );
    return answers.map(({ decision, reason, context }) => [decision, reason, context].filter(Boolean).join(" ")).join(
      "",
    );
  }
  return { ...vault, before: (call) => fire("PreToolUse", call), after: (call) => fire("PostToolUse", call) };
}

Deno.test("the guard reads patches", needs("sh"), async (t) => {
  const files = {
    ...manyNotes("P", 12),
    "a.md": "a",
    "b.md": "b",
    "Empty.md": "",
    "AGENTS.md": "Rules",
    "AGENTS.override.md": "Mine",
    ".agents/skills/s/SKILL.md": "s",
  };
  const { root, before } = await inCodex(files, "--with", "guard");
  const deletions = Object.keys(manyNotes("P", 12)).map((path) => `*** Delete File: ${path}`);
  const cases = [
    ["an update", ["*** Update File: a.md", "@@", "-a", "+c"], /^$/],
    ["a new note", ["*** Add File: c.md", "+c"], /^$/],
    ["one over an empty note", ["*** Add File: Empty.md", "+c"], /^$/],
    ["one deletion", ["*** Delete File: a.md"], /^$/],
    ["a move to a free name", ["*** Update File: a.md", "*** Move to: c.md"], /^$/],
    [
      "a move to a name that it has freed",
      ["*** Delete File: b.md", "*** Update File: a.md", "*** Move to: b.md"],
      /^$/,
    ],
    ["many deletions", deletions, /^deny.*12 notes/],
    ["deleting the instructions", ["*** Delete File: AGENTS.md"], /^deny.*removes AGENTS.md/],
    ["deleting those that override them", ["*** Delete File: AGENTS.override.md"], /^deny.*removes AGENTS.override/],
    ["a new skill over an old one", ["*** Add File: .agents/skills/s/SKILL.md", "+c"], /^deny.*adds .agents/],
    ["a new note over an old one", ["*** Add File: a.md", "+c"], /^deny.*adds a.md/],
    ["the same by its whole path", [`  *** Add File: ${root}/P/../a.md \r`, "+c"], /^deny.*adds a.md/],
    ["a move onto a note", ["*** Update File: a.md", "*** Move to: b.md"], /^deny.*replaces the text of b.md/],
    ["a change to its hooks", ["*** Update File: .codex/hooks.json"], /^deny.*own files[^]*themselves\.$/],
    ["a move of its hooks", ["*** Update File: .codex/hooks.json", "*** Move to: x.json"], /^deny.*own files/],
  ];
  for (const [name, lines, expected] of cases) {
    await t.step(name, async () => has(await before(patch(...lines)), expected));
  }

  await t.step("an exception lets the user go ahead", async () => {
    write(root, { [CONFIG]: "guard: { exceptions: [{ path: P }] }" });
    equal(await before(patch(...deletions)), "");
  });
  await t.step("a guard that cannot judge refuses", async () => {
    write(root, { [CONFIG]: "guard: {" });
    has(await before(patch("*** Add File: c.md")), /^deny.*cannot be read[^]*cannot ask the user/);
  });
});

Deno.test("a patch in a note with CRLF is told only of what it broke", needs("sh"), async () => {
  const { after } = await inCodex({ "a.md": "[[Old]]\r\n  [[Older]]\r\n[[New]]\r\n" });
  const said = await after(patch("*** Update File: a.md", "@@", " [[Older]]", "+[[New]]"));
  has(said, "a.md:3 -> [[New]]");
  lacks(said, "Old");
});

Deno.test("a note that a patch adds over an old one may have lost any heading", needs("sh"), async () => {
  const { root, after } = await inCodex({ "T.md": "# Lid", "H.md": "[[T#Lid]] [[N#Lid]]" });
  await new Promise((resolve) => setTimeout(resolve, 1100));
  write(root, { "T.md": "# Cover", "N.md": "# Cover" });
  const said = await after(patch("*** Add File: T.md", "+# Cover", "*** Add File: N.md", "+# Cover"));
  has(said, "H.md:1 -> [[T#Lid]]");
  lacks(said, "[[N#Lid]]");
});

Deno.test("a move that failed gets no repair", needs("sh"), async () => {
  const { after } = await inCodex({ "Home.md": "[[gone]]", "b.md": "" });
  const call = { tool_name: "Bash", tool_input: { command: "mv gone.md b.md" } };
  has(await after({ ...call, tool_response: "---\ntags: x\n---\n" }), "--repair");
  lacks(await after({ ...call, tool_response: "mv: Aufruf von stat für 'gone.md' nicht möglich\n" }), "--repair");
});

Deno.test("the rulebook knows Codex's files only where it is installed", needs("sh"), async (t) => {
  const skills = Object.fromEntries(CODEX_SKILL_FORMS.map(({ path, text }) => [path, text]));
  const { root, cli, after } = await inCodex({ ...skills, "CLAUDE.md": "Rules" });
  const findings = async () => JSON.parse((await cli("rulebook", "--json")).stdout).findings;
  const about = async (file) =>
    (await findings()).filter((found) => found.file === file).map(({ message }) => message).join();

  const found = await findings();
  for (const { path, fault } of CODEX_SKILL_FORMS) {
    await t.step(path, () => has(found.find(({ file }) => file === path)?.message ?? "", fault ?? /^$/));
  }
  await t.step("after a patch of a skill", async () => {
    has(await after(patch("*** Add File: .agents/skills/bare/SKILL.md")), "does not start with frontmatter");
  });
  await t.step("a CLAUDE.md alone", async () => has(await about("CLAUDE.md"), "Codex does not read"));
  await t.step("an import, and too much text", async () => {
    write(root, { "AGENTS.md": `@CLAUDE.md\n${"ä".repeat(17_000)}` });
    has(await about("AGENTS.md"), "follows no imports", "reads only 32768 of these 34011 bytes");
  });
  await t.step("without Codex", async () => {
    write(root, { "AGENTS.md": "" });
    await cli("install", "--agent", "claude");
    await cli("uninstall", "--agent", "codex");
    equal(await findings(), []);
  });
});
