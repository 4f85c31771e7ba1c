// `deno task demo`: runs the real hooks, installed and sandboxed, on a copy of fixtures/vault.
import { cpSync } from "node:fs";
import { encodeEvent } from "../lib/agents/claude/encode_event.ts";
import { settingsFile } from "../lib/agents/claude/folders.ts";
import { decodeReply, handlersFor, type HeardReply } from "../lib/agents/claude/play_client.ts";
import { handlersIn } from "../lib/agents/common/settings_text.ts";
import type { EventDetails } from "../lib/protocol/event.ts";
import { CONFIG_TOOL_NAMES, type EditCall, type ShellCall } from "../lib/protocol/tool_call.ts";
import { localDate } from "../lib/system/local_date.ts";
import { namesIn } from "../lib/system/look.ts";
import { resolvePath } from "../lib/system/paths.ts";
import { runProgram } from "../lib/system/run_program.ts";
import { print } from "../lib/system/stdio.ts";

const CLI_TIMEOUT_MS = 300_000;
/** Install names each file that it writes. */
const CREATED_FILE_LINE = /^created .*\n/gm;

const scratch = resolvePath(".", Deno.makeTempDirSync({ prefix: "vault-hooks-demo-" }));
const vault = `${scratch}/vault`;

try {
  await setUp();
  show("A session starts", await fire({ kind: "start", source: "startup" }));
  await showEdits();
  await showGuard();
  await showPrompt();
  await showUndo();
  await cli("linkcheck");
} finally {
  Deno.removeSync(scratch, { recursive: true });
}

async function setUp(): Promise<void> {
  cpSync("fixtures/vault", vault, { recursive: true });
  Deno.writeTextFileSync(`${vault}/AI/sessions/${localDate(new Date())}-beds.md`, "Measured the [[Raised beds]].\n");
  await cli("install", "--with", "guard,history,prompt", "--language", "en");
}

async function showEdits(): Promise<void> {
  show("The agent edits a note", await edit("Knowledge/Compost.md", "Two parts", "Three parts"));

  const newHeading = "## Costs\n\nSee [[Raised bed]].";
  show("The agent renames a heading", await edit("Projects/Rainwater tank.md", "## Budget", newHeading));

  show("The agent mistypes an import in CLAUDE.md", await edit("CLAUDE.md", "writing.md", "writting.md"));
}

async function showGuard(): Promise<void> {
  const call = shellCall("rm -rf Projects");
  show(`The agent wants to run: ${call.line}`, await fire({ kind: "beforeTool", call }));
}

async function showPrompt(): Promise<void> {
  show("The user asks what to sow", await ask("What should I sow in the beds after the frost?"));
}

/** The guard cannot see what a script will do. The history sees what it has done. */
async function showUndo(): Promise<void> {
  const projects = `${vault}/Projects`;
  const call = shellCall("python3 tidy.py");
  await ask("Tidy up the vault");

  const before = await fire({ kind: "beforeTool", call });
  for (const name of namesIn(projects)) Deno.removeSync(`${projects}/${name}`);
  const after = await fire({ kind: "afterTool", call });
  show(`The agent runs ${call.line}, which removes the notes in Projects/`, [...before, ...after]);

  await cli("undo", "--yes");
  print(`\nIn Projects/ again: ${namesIn(projects).toSorted().join(", ")}`);
}

function ask(text: string): Promise<HeardReply[]> {
  return fire({ kind: "prompt", prompt: { text, kind: "request" } });
}

/** Replaces some text in a note, between the events of an edit. */
async function edit(note: string, oldText: string, newText: string): Promise<HeardReply[]> {
  const path = `${vault}/${note}`;
  const text = Deno.readTextFileSync(path);
  const files = [{ path, overwrites: false, before: text }];
  const call: EditCall = {
    kind: "edit",
    id: crypto.randomUUID(),
    name: CONFIG_TOOL_NAMES.edit,
    subject: newText,
    files,
  };

  const before = await fire({ kind: "beforeTool", call });
  Deno.writeTextFileSync(path, text.replace(oldText, newText));
  const after = await fire({ kind: "afterTool", call });
  return [...before, ...after];
}

/** The line is only told to the hooks. Nothing runs it. */
function shellCall(line: string): ShellCall {
  return { kind: "shell", id: crypto.randomUUID(), name: CONFIG_TOOL_NAMES.bash, subject: line, dialect: "bash", line };
}

/** Starts the hooks that the client would start for an event. */
async function fire(details: EventDetails): Promise<HeardReply[]> {
  const event = { sessionId: "demo", turnId: "", cwd: vault, transcriptPath: "", fromSubagent: false, ...details };
  const stdin = JSON.stringify(encodeEvent(event));
  const settings = settingsFile(vault, "local");
  const registrations = handlersIn(Deno.readTextFileSync(settings), settings);

  const replies: HeardReply[] = [];
  for (const handler of handlersFor(event, registrations)) {
    const { code, stdout, stderr } = await runProgram(handler.command, handler.args, { stdin });
    if (code !== 0) throw new Error(stderr);
    replies.push(decodeReply(stdout));
  }
  return replies;
}

function show(title: string, replies: HeardReply[]): void {
  const paragraphs = replies.flatMap((reply) => [
    ...quoted("The agent reads", reply.context),
    ...quoted("The user is asked", reply.permissionReason),
    ...quoted("The user sees", reply.notice),
  ]);
  print(`\n== ${title}`);
  print(paragraphs.join("\n") || "(silence: all is well)");
}

function quoted(label: string, text: string): string[] {
  return text ? [`${label}:\n${text.replace(/^/gm, "  ")}`] : [];
}

/** Runs the command on the vault, and shows its output. */
async function cli(...args: string[]): Promise<void> {
  // Install may copy a runtime to the user's data folder and looks at their settings. A demo must do neither.
  const env = { XDG_DATA_HOME: scratch, LOCALAPPDATA: scratch, CLAUDE_CONFIG_DIR: scratch };
  const command = ["run", "--quiet", "-A", "lib/cli/main.ts", ...args, "--vault", vault];
  const { code, stdout, stderr } = await runProgram(Deno.execPath(), command, { env, timeoutMs: CLI_TIMEOUT_MS });
  if (code !== 0 && !stdout) throw new Error(stderr);

  const output = stdout.replace(CREATED_FILE_LINE, "").replaceAll("\n\n\n", "\n\n").trimEnd();
  print(`\n$ vault-hooks ${args.join(" ")}\n${output}`);
}
