// What our hooks look like in Claude Code's settings.
import type { EventKind } from "../../protocol/event.ts";
import { hookOf, triggerArguments } from "../../protocol/hook_command.ts";
import { parseHookOptions } from "../../protocol/hook_options.ts";
import type { InstallScope } from "../../protocol/install_record.ts";
import type { HookLaunch, InstallSite, RegistrationRequest } from "../../protocol/registrar.ts";
import type { Trigger } from "../../protocol/trigger.ts";
import { isOlder } from "../../system/is_older.ts";
import { resolvePath } from "../../system/paths.ts";
import { realPath } from "../../system/real_path.ts";
import { EVENT_NAMES, MCP_PREFIX, PROJECT_VARIABLE, SHELL_TOOLS, TOOL_NAMES } from "./names.ts";
import type { Handler, Registration } from "./settings_text.ts";

/** In exec form the client replaces this spelling, and no other, in the command and in each argument. */
export const PROJECT_PLACEHOLDER = `\${${PROJECT_VARIABLE}}`;

/** The matcher for all tools of MCP servers. */
export const MCP_MATCHER = `${MCP_PREFIX}.*`;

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

/** Whether a handler in a scope's settings serves this vault. The user's settings serve many. */
export function servesVault(handler: Handler, scope: InstallScope, site: InstallSite): boolean {
  if (!hookOf(handler)) return false;
  if (scope !== "user") return true;
  const vault = resolvePath(site.root, parseHookOptions(handler.args).vault ?? "");
  return vault === site.movedFrom?.root || realPath(vault) === site.realRoot;
}

function registrationsOf(launch: HookLaunch, trigger: Trigger): Registration[] {
  const confinement = launch.scope === "user" ? ["--started-in", PROJECT_PLACEHOLDER] : [];
  const handler: Handler = {
    type: "command",
    command: launch.command,
    args: [...launch.args, ...confinement, ...triggerArguments(trigger)],
    timeout: trigger.timeoutSeconds,
  };
  if (trigger.wakes) handler.asyncRewake = true;
  // `if` takes one permission rule, and a rule names one tool.
  if (trigger.program) handler.if = `${SHELL_TOOLS.bash}(${trigger.program} *)`;
  return matchersOf(trigger).map((matcher) => ({ event: EVENT_NAMES[trigger.event], matcher, handler }));
}

/** Triggers that differ only in their tools share one entry in the settings. */
function joinTriggers(triggers: Trigger[]): Trigger[] {
  const joined: Trigger[] = [];
  for (const trigger of triggers) {
    const alike = joined.find((other) => differOnlyInTools(other, trigger));
    if (alike?.tools && trigger.tools) alike.tools = [...alike.tools, ...trigger.tools];
    else joined.push({ ...trigger });
  }
  return joined;
}

/** A trigger without tools is for all of them, or for no call at all, so it has no list to join. */
function differOnlyInTools(a: Trigger, b: Trigger): boolean {
  if (!a.tools || !b.tools) return false;
  return a.event === b.event && a.program === b.program && a.timeoutSeconds === b.timeoutSeconds && a.wakes === b.wakes;
}

function matchersOf(trigger: Trigger): (string | undefined)[] {
  if (trigger.program) return [SHELL_TOOLS.bash];
  if (!trigger.tools) return [trigger.sources?.join("|")];
  const names = trigger.tools.flatMap((kind) => TOOL_NAMES[kind]).join("|");
  // A matcher of plain names is a list. With `.*` in it, it would be a pattern, in which `Write` also finds `TodoWrite`.
  return trigger.tools.includes("external") ? [names, MCP_MATCHER] : [names];
}
