// For clients that tell neither a command's shell nor its exit code.
import { CONFIG_TOOL_NAMES, type EditCall, type ShellCall } from "../../protocol/mod.ts";
import { asFieldsList, asText, type Fields, resolvePath } from "../../system/mod.ts";
import { parsePatch } from "../../text/mod.ts";

const WINDOWS_PATH = /^(?:[a-z]:|\\\\)/i;
/** How shells, git and what moves files begin a complaint, in any language: `mv: cannot stat`, `Move-Item : Cannot`. */
const COMPLAINT = /^(?:\/\S*\/)?(?:mv|mkdir|(?:ba|z)?sh|fatal|error|[A-Z]\w+-(?:Item|Location)) ?:/m;

/** A command that runs in `cwd`. On Windows such a client's shell is PowerShell, whatever it calls the tool. */
export function shellCallIn(cwd: string, id: string, line: string): ShellCall {
  const dialect = WINDOWS_PATH.test(cwd) ? "powershell" : "bash";
  return { kind: "shell", id, name: CONFIG_TOOL_NAMES[dialect], subject: line, dialect, line };
}

/** Whether a command's output reads as if a move in it had failed. */
export function complains(output: string): boolean {
  return COMPLAINT.test(output);
}

/** A call of `apply_patch`, the tool with which OpenAI's models edit. Its paths start at `cwd`. */
export function patchCall(id: string, patch: string, cwd: string): EditCall {
  const absolute = (path: string) => cwd ? resolvePath(cwd, path) : path;
  const files = parsePatch(patch).map((file) => ({
    ...file,
    path: absolute(file.path),
    movedFrom: file.movedFrom && absolute(file.movedFrom),
  }));
  const newLines = patch.split("\n").filter((line) => line.startsWith("+")).map((line) => line.slice(1));
  return { kind: "edit", id, name: CONFIG_TOOL_NAMES.edit, subject: newLines.join("\n"), path: files[0]?.path, files };
}

// The content of a model's message, as most agents store it: one text, or a list of blocks.

/** The blocks of a message. A plain text is one. */
export function contentBlocks(content: unknown): Fields[] {
  return Array.isArray(content) ? asFieldsList(content) : [{ type: "text", text: content }];
}

/** What was said in a message, without its tool calls and results. */
export function spokenText(content: unknown): string {
  const texts = contentBlocks(content).filter((block) => block.type === "text").map((block) => asText(block.text));
  return texts.join("\n").trim();
}
