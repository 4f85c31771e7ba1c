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

/** A call that writes the files that it names, and no others. */
export interface EditCall extends AnyCall {
  kind: "edit";
  files: EditedFile[];
}

/** A file of an edit. What is optional is known only after the call. */
export interface EditedFile {
  /** Absolute, or relative to the vault's root. */
  path: string;
  /** The call gives its whole new text, and says nothing of the old. */
  overwrites: boolean;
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
