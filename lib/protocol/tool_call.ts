import type { PatchedFile } from "../text/parse_patch.ts";

/** The names by which the config's `tool` keys know the common tools, whatever an agent calls them. */
export const CONFIG_TOOL_NAMES = {
  bash: "Bash",
  powershell: "PowerShell",
  edit: "Edit",
  write: "Write",
  read: "Read",
} as const;

/** What every call has. */
interface AnyCall {
  id: string;
  /** The name by which the config's `tool` keys know it. */
  name: string;
  /** What a rule's `text` is tried on: the command, query, URL, skill or new text. */
  subject: string;
  /** The file that it names, if it names one. */
  path?: string;
}

/** A command line. */
export interface ShellCall extends AnyCall {
  kind: "shell";
  dialect: "bash" | "powershell";
  line: string;
}

/** A call that writes, moves or removes the files that it names, and no others. */
export interface EditCall extends AnyCall {
  kind: "edit";
  files: EditedFile[];
}

/** A file of an edit. Paths are absolute, or start at the vault's root. The rest may be known only after the call. */
export interface EditedFile extends PatchedFile {
  created?: boolean;
  /** Its text before the call. A client leaves that out for a large file. */
  before?: string;
  /** What the call replaced, from which the text before can be worked out. */
  replaced?: { oldText: string; newText: string; everywhere: boolean };
}

/**
 * Any other call. An `external` tool is an MCP server's or an extension's, and may do anything. The rest write no file:
 * `web` searches or fetches, and the subject of a `skill` is the skill's name.
 */
interface OtherCall extends AnyCall {
  kind: "external" | "skill" | "web" | "other";
}

/** A tool call of any agent. */
export type ToolCall = ShellCall | EditCall | OtherCall;
export type ToolKind = ToolCall["kind"];

/** Every path that an edit changes: where its files are, and where those were that it moves. */
export function editedPaths({ files }: EditCall): string[] {
  return files.flatMap(({ path, movedFrom }) => movedFrom ? [path, movedFrom] : [path]);
}
