import type { EditedFile, ToolCall, ToolKind } from "../../protocol/tool_call.ts";
import { asFields, asText, type Fields } from "../../system/json_fields.ts";
import { MCP_PREFIX } from "../common/event_names.ts";
import { SHELL_TOOLS, TOOL_NAMES } from "./names.ts";

/** The arguments that say most about a call, the most telling first. */
const SUBJECT_ARGUMENTS = ["command", "query", "url", "skill", "prompt", "content", "new_string"];

/** The tool call of an input from before or after it. */
export function decodeToolCall(input: Fields): ToolCall {
  const name = asText(input.tool_name);
  const args = asFields(input.tool_input);
  const path = fileArgument(args) || undefined;
  const subject = SUBJECT_ARGUMENTS.map((key) => asText(args[key])).find(Boolean) ?? JSON.stringify(args);
  const call = { id: asText(input.tool_use_id), name, subject, path };

  const kind = kindOf(name);
  switch (kind) {
    case "shell": {
      const dialect = name === SHELL_TOOLS.powershell ? "powershell" : "bash";
      return { ...call, kind, dialect, line: asText(args.command) };
    }
    case "edit":
      return { ...call, kind, files: path ? [editedFile(path, args, asFields(input.tool_response))] : [] };
    default:
      return { ...call, kind };
  }
}

/** The file that a tool's arguments name, or "". The client has made it absolute. */
export function fileArgument(args: Fields): string {
  return asText(args.file_path) || asText(args.notebook_path);
}

function kindOf(name: string): ToolKind {
  if (name.startsWith(MCP_PREFIX)) return "external";
  return (Object.keys(TOOL_NAMES) as ToolKind[]).find((kind) => TOOL_NAMES[kind].includes(name)) ?? "other";
}

function editedFile(path: string, args: Fields, response: Fields): EditedFile {
  const file: EditedFile = { path, overwrites: "content" in args, created: response.type === "create" };
  // `originalFile` is null for a new file, and for one of many megabytes.
  if (typeof response.originalFile === "string") file.before = response.originalFile;
  const oldText = asText(args.old_string);
  if (oldText) file.replaced = { oldText, newText: asText(args.new_string), everywhere: args.replace_all === true };
  return file;
}
