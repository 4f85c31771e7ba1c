import { claudeAdapter } from "../../lib/agents/claude/adapter.ts";
import { guardContext } from "../../lib/packs/guard/concern.ts";
import { guard } from "../../lib/packs/guard/guard.ts";
import { judgeEdit, judgeLine } from "../../lib/packs/guard/judge.ts";
import { verdictOn } from "../../lib/packs/guard/verdict.ts";
import { renderSections } from "../../lib/text/fit_context.ts";
import { equal } from "./assert.ts";
import { open } from "./scratch.ts";

const HOME = { HOME: "/home/u" };
const FOLDERS = ["Projects", "Projects/Alpha", "Inbox", "Archive", "People", "Daily Notes", "Templates", "Attachments"];

/** A vault in which the folders that the cases name hold notes. */
export const guardedVault = (files = {}) =>
  open({
    ...Object.fromEntries(
      FOLDERS.flatMap((folder) => [1, 2, 3].map((n) => [`${folder}/${folder.at(-2)}${n}.md`, "x"])),
    ),
    "Attachments/a.png": "x",
    "Inbox/todo.md": "[[t1]] [[h2]]",
    ".git/HEAD": "x",
    ...files,
  });

/** The guard's answer to a call. Commands are text: nothing runs them. */
export async function ask(vault, tool_name, input, { cwd = vault.root, env = HOME, protect = [] } = {}) {
  const tool_input = typeof input === "string" ? { command: input } : input;
  const event = claudeAdapter.decode({ tool_name, tool_input, cwd }, "beforeTool");
  const { permission, context = [] } = await guard({ vault, event, options: { protect }, env: (name) => env[name] });
  return { decision: permission?.decision ?? "silent", text: renderSections(permission?.reason ?? context) };
}

/** The ids of the rules that decide a call. */
export async function rulesOn(vault, tool_name, input, { env = HOME, protect = [] } = {}) {
  const tool_input = typeof input === "string" ? { command: input } : input;
  const { call } = claudeAdapter.decode({ tool_name, tool_input, cwd: vault.root }, "beforeTool");
  const context = guardContext(vault, vault.root, (name) => env[name], protect);
  const concerns = call.kind === "edit" ? await judgeEdit(call, context) : (await judgeLine(call, context)).concerns;
  return verdictOn(concerns, vault.messages).rules;
}

/** Runs one step for each input of a table of the form `{ rule: { name of the step: input } }`. "silent" is no rule. */
export async function appliesRules(t, vault, tool, table, options) {
  for (const [rule, inputs] of Object.entries(table)) {
    for (const [name, input] of Object.entries(inputs)) {
      await t.step(`${rule}: ${name}`, async () => {
        equal(await rulesOn(vault, tool, input, options), rule === "silent" ? [] : [rule]);
      });
    }
  }
}

/** The vault of fixtures/cases/guard*.jsonl, in which the named notes hold texts of their own. */
export async function vaultOfCases() {
  const notes = ["Home.md", "CLAUDE.md", "AGENTS.md", "Inbox/Plan.md", "Archive/Plan.md", "Templates/daily.md"];
  const vault = await guardedVault({
    ...Object.fromEntries(notes.map((path) => [path, `The text of ${path}`])),
    "Attachments/letter.odt": "x",
    "build/x.js": "",
    "node_modules/x/a.md": "",
    "app/package.json": "{}",
    "app/dist/main.js": "x",
    "app/src/main.ts": "x",
  });
  Deno.symlinkSync(`${vault.root}/Projects`, `${vault.root}/Current`, { type: "junction" });
  return vault;
}

/** The environment of those cases. */
export const CASE_OPTIONS = { env: { ...HOME, TMPDIR: "/var/folders/k2/q9x0000gn/T/" } };

/** Runs one step for each input of a table, which has the form `{ decision: { name of the step: input } }`. */
export async function decides(t, vault, tool, table, options) {
  for (const [decision, inputs] of Object.entries(table)) {
    for (const [name, input] of Object.entries(inputs)) {
      await t.step(`${decision}: ${name}`, async () => {
        equal((await ask(vault, tool, input, options)).decision, decision, JSON.stringify(input));
      });
    }
  }
}
