// For clients that tell neither a command's shell nor its exit code.
import { CONFIG_TOOL_NAMES, type ShellCall } from "../../protocol/tool_call.ts";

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
