// Decodes what several clients have in common: shell calls that come without a shell's name or an exit code,
// `apply_patch` calls, and the content blocks of a model's message.
import { CONFIG_TOOL_NAMES, type EditCall, type ShellCall } from "../../protocol/mod.ts";
import { asFieldsList, asText, type Fields, resolvePath } from "../../system/mod.ts";
import { parsePatch } from "../../text/mod.ts";

const WINDOWS_PATH = /^(?:[a-z]:|\\\\)/i;
/**
 * The start of an error from a shell, git or a file command, in any language: `mv: cannot stat`, `Move-Item : Cannot`.
 */
const ERROR_LINE = /^(?:\/\S*\/)?(?:mv|mkdir|(?:ba|z)?sh|fatal|error|[A-Z]\w+-(?:Item|Location)) ?:/m;

/** A shell call that runs in `cwd`. On Windows these clients use PowerShell, whatever they call the tool. */
export function shellCallIn(cwd: string, id: string, line: string): ShellCall {
  const dialect = WINDOWS_PATH.test(cwd) ? "powershell" : "bash";
  return { kind: "shell", id, name: CONFIG_TOOL_NAMES[dialect], subject: line, dialect, line };
}

/** Whether a command's output suggests that moving a file failed. */
export function looksLikeFailure(output: string): boolean {
  return ERROR_LINE.test(output);
}

/** A call of `apply_patch`, the edit tool of OpenAI's models. Its paths are relative to `cwd`. */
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

/** The blocks of a message. Most agents store either a list of blocks or a plain string, which counts as one block. */
export function contentBlocks(content: unknown): Fields[] {
  return Array.isArray(content) ? asFieldsList(content) : [{ type: "text", text: content }];
}

/** What was said in a message, without its tool calls and results. */
export function spokenText(content: unknown): string {
  const texts = contentBlocks(content).filter((block) => block.type === "text").map((block) => asText(block.text));
  return texts.join("\n").trim();
}
