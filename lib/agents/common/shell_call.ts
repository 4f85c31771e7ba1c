// For clients that tell neither a command's shell nor its exit code.
import { CONFIG_TOOL_NAMES, type ShellCall } from "../../protocol/tool_call.ts";

const WINDOWS_PATH = /^(?:[a-z]:|\\\\)/i;
/** How programs and shells complain, in any language: `mv: cannot stat`, `Move-Item : Cannot find`. */
const COMPLAINT = /^[\w./\\-]+ ?: /m;

/** A command that runs in `cwd`. On Windows such a client's shell is PowerShell, whatever it calls the tool. */
export function shellCallIn(cwd: string, id: string, line: string): ShellCall {
  const dialect = WINDOWS_PATH.test(cwd) ? "powershell" : "bash";
  return { kind: "shell", id, name: CONFIG_TOOL_NAMES[dialect], subject: line, dialect, line };
}

/** Whether a command's output reads as if some part of it had failed. */
export function complains(output: string): boolean {
  return COMPLAINT.test(output);
}
