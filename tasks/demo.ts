// `deno task demo`: runs the real hooks, installed and sandboxed, on a copy of fixtures/vault.
import { cpSync } from "node:fs";
import { handlersIn } from "../lib/agents/claude/settings_text.ts";
import { localDate } from "../lib/system/local_date.ts";
import { resolvePath } from "../lib/system/paths.ts";
import { runProgram } from "../lib/system/run_program.ts";
import { print } from "../lib/system/stdio.ts";

const scratch = resolvePath(".", Deno.makeTempDirSync({ prefix: "vault-hooks-demo-" }));
const vault = `${scratch}/vault`;
const settings = `${vault}/.claude/settings.local.json`;

async function cli(...args: string[]): Promise<void> {
  // Install may copy a runtime to the user's data folder and looks at their settings. A demo must do neither.
  const env = { XDG_DATA_HOME: scratch, LOCALAPPDATA: scratch, CLAUDE_CONFIG_DIR: scratch };
  const command = ["run", "--quiet", "-A", "lib/cli/main.ts", ...args, "--vault", vault];
  const { code, stdout, stderr } = await runProgram(Deno.execPath(), command, { env, timeoutMs: 300_000 });
  if (code !== 0 && !stdout) throw new Error(stderr);
  print(
    `\n$ vault-hooks ${args.join(" ")}\n${
      stdout.replace(/^created .*\n/gm, "").replaceAll("\n\n\n", "\n\n").trimEnd()
    }`,
  );
}

async function fire(title: string, name: string, fields: Record<string, unknown>): Promise<void> {
  print(`\n== ${title}`);
  const stdin = JSON.stringify({ session_id: "demo", cwd: vault, hook_event_name: name, ...fields });
  const subject = String(fields.tool_name ?? fields.source ?? "");
  let spoke = false;
  for (const { event, matcher, handler } of handlersIn(Deno.readTextFileSync(settings), settings)) {
    if (event !== name || (matcher && !matcher.split("|").includes(subject))) continue;
    const { code, stdout, stderr } = await runProgram(handler.command, handler.args, { stdin });
    if (code !== 0) throw new Error(stderr);
    const { hookSpecificOutput: specific, systemMessage } = JSON.parse(stdout || "{}");
    const shown = {
      "The agent reads": specific?.additionalContext,
      "The user is asked": specific?.permissionDecisionReason,
      "The user sees": systemMessage,
    };
    for (const [who, text] of Object.entries(shown).filter(([, text]) => text)) {
      print(`${who}:\n${text.replace(/^/gm, "  ")}`);
      spoke = true;
    }
  }
  if (!spoke) print("(silence: all is well)");
}

function edit(title: string, path: string, from: string, to: string): Promise<void> {
  const file_path = `${vault}/${path}`;
  const originalFile = Deno.readTextFileSync(file_path);
  Deno.writeTextFileSync(file_path, originalFile.replace(from, to));
  return fire(title, "PostToolUse", { tool_name: "Edit", tool_input: { file_path }, tool_response: { originalFile } });
}

try {
  cpSync("fixtures/vault", vault, { recursive: true });
  Deno.writeTextFileSync(`${vault}/AI/sessions/${localDate(new Date())}-beds.md`, "Measured the [[Raised beds]].\n");
  await cli("install", "--with", "guard,prompt", "--language", "en");
  await fire("A session starts", "SessionStart", { source: "startup" });
  await edit("The agent edits a note", "Knowledge/Compost.md", "Two parts", "Three parts");
  await edit(
    "The agent renames a heading",
    "Projects/Rainwater tank.md",
    "## Budget",
    "## Costs\n\nSee [[Raised bed]].",
  );
  await edit("The agent mistypes an import in CLAUDE.md", "CLAUDE.md", "writing.md", "writting.md");
  await fire("The agent wants to run: rm -rf Projects", "PreToolUse", {
    tool_name: "Bash",
    tool_input: { command: "rm -rf Projects" },
  });
  await fire("The user asks what to sow", "UserPromptSubmit", {
    prompt: "What should I sow in the beds after the frost?",
  });
  await cli("linkcheck");
} finally {
  Deno.removeSync(scratch, { recursive: true });
}
