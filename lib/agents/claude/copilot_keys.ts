// GitHub's Copilot CLI reads these settings too, and drops `args`. It would start a bare `deno`, with all permissions,
// and take that for a hook which has nothing to say. It prefers two keys that Claude Code ignores.
import type { CommandLine } from "../../protocol/hook_command.ts";
import { type FolderVariable, lineForPowershell, lineForSh } from "../common/shell_lines.ts";
import { PROJECT_PLACEHOLDER, PROJECT_VARIABLE } from "./names.ts";

const PROJECT_FOLDER: FolderVariable = {
  placeholder: PROJECT_PLACEHOLDER,
  sh: `"$${PROJECT_VARIABLE}"`,
  powershell: `$env:${PROJECT_VARIABLE}`,
};

/** The keys that have Copilot start a hook in its sandbox. */
export function copilotKeys({ command, args }: CommandLine): { bash: string; powershell: string } {
  const line = { command, args: [...args, "--agent", "copilot"] };
  return { bash: lineForSh(line, PROJECT_FOLDER), powershell: lineForPowershell(line, PROJECT_FOLDER) };
}
