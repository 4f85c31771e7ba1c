// What our hooks look like in Claude Code's settings.
import type { EventKind } from "../../protocol/event.ts";
import { triggerArguments } from "../../protocol/hook_command.ts";
import type { InstallScope } from "../../protocol/install_record.ts";
import type { HookLaunch, RegistrationRequest } from "../../protocol/registrar.ts";
import type { Trigger } from "../../protocol/trigger.ts";
import { isOlder } from "../../system/is_older.ts";
import { EVENT_NAMES, MCP_MATCHER } from "../common/event_names.ts";
import { joinTriggers } from "../common/join_triggers.ts";
import type { Handler, Registration } from "../common/settings_text.ts";
import { copilotKeys } from "./copilot_keys.ts";
import { PROJECT_PLACEHOLDER, SHELL_TOOLS, TOOL_NAMES } from "./names.ts";

/** An event that the client does not know opens a warning at each launch, which waits for the user. */
const KNOWN_SINCE: Partial<Record<EventKind, string>> = { interrupt: "2.1.335" };

/** What the settings of one scope should hold. */
export function registrationsFor(
  scope: InstallScope,
  { launches, clientVersion }: RegistrationRequest,
): Registration[] {
  const isKnown = ({ event }: Trigger) =>
    clientVersion === undefined || !isOlder(clientVersion, KNOWN_SINCE[event] ?? "0");
  return launches
    .filter((launch) => launch.scope === scope)
    .flatMap((launch) =>
      joinTriggers(launch.triggers.filter(isKnown)).flatMap((trigger) => registrationsOf(launch, trigger))
    );
}

function registrationsOf(launch: HookLaunch, trigger: Trigger): Registration[] {
  const confinement = launch.scope === "user" ? ["--started-in", PROJECT_PLACEHOLDER] : [];
  const line = { command: launch.command, args: [...launch.args, ...confinement, ...triggerArguments(trigger)] };
  const handler: Handler = {
    type: "command",
    ...line,
    timeout: trigger.timeoutSeconds,
    ...copilotKeys(line),
  };
  if (trigger.wakes) handler.asyncRewake = true;
  // `if` takes one permission rule, and a rule names one tool.
  if (trigger.program) handler.if = `${SHELL_TOOLS.bash}(${trigger.program} *)`;
  return matchersOf(trigger).map((matcher) => ({ event: EVENT_NAMES[trigger.event], matcher, handler }));
}

function matchersOf(trigger: Trigger): (string | undefined)[] {
  if (trigger.program) return [SHELL_TOOLS.bash];
  if (!trigger.tools) return [trigger.sources?.join("|")];
  const names = trigger.tools.flatMap((kind) => TOOL_NAMES[kind]).join("|");
  // A matcher of plain names is a list. With `.*` in it, it would be a pattern, in which `Write` also finds `TodoWrite`.
  return trigger.tools.includes("external") ? [names, MCP_MATCHER] : [names];
}
