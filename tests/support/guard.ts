import { claudeAdapter } from "../../lib/agents/claude/adapter.ts";
import { guard } from "../../lib/packs/guard/guard.ts";
import { renderSections } from "../../lib/text/fit_context.ts";
import { equal } from "./assert.ts";
import { open } from "./scratch.ts";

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
export async function ask(vault, tool_name, input, { cwd = vault.root, env = { HOME: "/home/u" } } = {}) {
  const tool_input = typeof input === "string" ? { command: input } : input;
  const event = claudeAdapter.decode({ tool_name, tool_input, cwd }, "beforeTool");
  const { permission, context = [] } = await guard({ vault, event, env: (name) => env[name] });
  return { decision: permission?.decision ?? "silent", text: renderSections(permission?.reason ?? context) };
}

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
