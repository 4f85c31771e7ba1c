// What our hooks look like in Codex's `hooks.json`. A change to an entry ends the user's trust in it.
import type { EventKind } from "../../protocol/event.ts";
import type { CommandLine } from "../../protocol/hook_command.ts";
import type { HookLaunch } from "../../protocol/registrar.ts";
import type { ToolKind } from "../../protocol/tool_call.ts";
import type { Trigger } from "../../protocol/trigger.ts";
import { TOOLS_FOLDER } from "../../vault/own_paths.ts";
import { EVENT_NAMES, MCP_MATCHER } from "../common/event_names.ts";
import { joinTriggers } from "../common/join_triggers.ts";
import type { Registration, WrittenHandler } from "../common/settings_text.ts";
import { type FolderVariable, lineForPowershell, lineForSh, readLineForSh } from "../common/shell_lines.ts";
import { PATCH_TOOL, SHELL_TOOL } from "./names.ts";

/** Codex has no variable for the project. It starts a hook in the folder in which it was started itself. */
export const START_FOLDER: FolderVariable = {
  placeholder: "${CODEX_START_FOLDER}",
  sh: '"$PWD"',
  powershell: "$PWD.ProviderPath",
};

/** In a repository, Codex also loads the project's hooks in a subfolder. Those name no path, so they go up to the root. */
const TO_ROOT = {
  sh: `until [ -d ${TOOLS_FOLDER} ] || [ . -ef .. ]; do cd .. || break; done; `,
  powershell:
    `while (-not (Test-Path -LiteralPath ${TOOLS_FOLDER}) -and (Split-Path $PWD.Path)) { Set-Location -LiteralPath .. }; `,
};

const UNKNOWN_EVENTS: EventKind[] = ["toolFailed", "stopFailed"];
/** A longer one draws a warning at each launch. */
const MAX_TIMEOUT_SECONDS: Partial<Record<EventKind, number>> = { interrupt: 3, end: 3 };
const EVENTS_WITH_CONTEXT: EventKind[] = ["start", "prompt", "beforeTool", "afterTool"];
/** Codex counts four bytes as a token, and by itself would cut 4,000 Chinese characters short. */
const CONTEXT_TOKENS = 4000;
const MATCHERS: Partial<Record<ToolKind, string>> = { edit: PATCH_TOOL, shell: SHELL_TOOL, external: MCP_MATCHER };

/** A hook's entries. In the user's file it runs in every project, and has to be told which one that is. */
export function registrationsOf(launch: HookLaunch, { inUsersFile }: { inUsersFile: boolean }): Registration[] {
  const confinement = inUsersFile ? ["--started-in", START_FOLDER.placeholder] : [];
  const line = { command: launch.command, args: [...launch.args, "--agent", "codex", ...confinement] };
  const start = launch.scope === "project" ? TO_ROOT : { sh: "", powershell: "" };
  const command = start.sh + lineForSh(line, START_FOLDER);
  const commandWindows = start.powershell + lineForPowershell(line, START_FOLDER);

  return joinTriggers(launch.triggers.filter(({ event }) => !UNKNOWN_EVENTS.includes(event))).map((trigger) => {
    const timeout = Math.min(trigger.timeoutSeconds, MAX_TIMEOUT_SECONDS[trigger.event] ?? Infinity);
    const handler: WrittenHandler = { type: "command", command, commandWindows, timeout };
    if (EVENTS_WITH_CONTEXT.includes(trigger.event)) handler.additionalContextLimit = CONTEXT_TOKENS;
    return { event: EVENT_NAMES[trigger.event], matcher: matcherOf(trigger), handler };
  });
}

/** What an entry starts, if it is written as ours are. */
export function lineOf({ command }: WrittenHandler): CommandLine {
  return readLineForSh(command, START_FOLDER);
}

function matcherOf({ tools, sources }: Trigger): string | undefined {
  return (tools?.flatMap((kind) => MATCHERS[kind] ?? []) ?? sources)?.join("|");
}
