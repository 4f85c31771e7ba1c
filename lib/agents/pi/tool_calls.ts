import { CONFIG_TOOL_NAMES, type ToolCall } from "../../protocol/tool_call.ts";
import { asFieldsList, asText, type Fields } from "../../system/json_fields.ts";
import { resolvePath } from "../../system/paths.ts";
import type { PiToolCall } from "./api.ts";

/** Pi's tools that write the one file that they name. */
export const PI_EDIT_TOOLS = ["edit", "write"];

/** Any tool that is not Pi's own is an extension's. The calls inside `codemode` come as events of their own. */
const READING_TOOLS = ["read", "grep", "find", "ls", "tool_search", "codemode"];

/** Pi's names for the common tools are the keys of `CONFIG_TOOL_NAMES`. */
const CONFIG_NAMES = new Map<string, string>(Object.entries(CONFIG_TOOL_NAMES));

const SUBJECT_ARGUMENTS = ["command", "query", "url", "prompt", "content"];

/** A tool call of Pi as one of ours. */
export function decodePiToolCall(event: PiToolCall, folders: { cwd: string; home: string }): ToolCall {
  const { toolName, input } = event;
  const path = typeof input.path === "string" ? absolutePath(input.path, folders) : undefined;
  const call = { id: event.toolCallId, name: CONFIG_NAMES.get(toolName) ?? toolName, subject: subjectOf(input), path };

  if (toolName === "bash" || toolName === "powershell") {
    return { ...call, kind: "shell", dialect: toolName, line: asText(input.command) };
  }
  if (PI_EDIT_TOOLS.includes(toolName)) {
    return { ...call, kind: "edit", files: path ? [{ path, overwrites: toolName === "write" }] : [] };
  }
  return { ...call, kind: READING_TOOLS.includes(toolName) ? "other" : "external" };
}

/** Paths arrive as the model wrote them. Pi's tools drop a leading `@`, and expand `~`. */
function absolutePath(written: string, folders: { cwd: string; home: string }): string {
  return resolvePath(folders.cwd, written.replace(/^@/, "").replace(/^~(?=\/)/, () => folders.home));
}

function subjectOf(input: Fields): string {
  const newText = asFieldsList(input.edits).map((edit) => asText(edit.newText)).join("\n\n");
  return [...SUBJECT_ARGUMENTS.map((key) => asText(input[key])), newText].find(Boolean) ?? JSON.stringify(input);
}
