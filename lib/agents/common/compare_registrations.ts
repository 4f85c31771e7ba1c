import type { Messages } from "../../messages/en.ts";
import { type CommandLine, processOf, widerFlags } from "../../protocol/hook_command.ts";
import { type HookProcess, titleOf } from "../../protocol/processes.ts";
import type { Inspection } from "../../protocol/registrar.ts";
import { MCP_MATCHER } from "./event_names.ts";
import { type Registration, sameRegistration, type WrittenHandler } from "./settings_text.ts";

/** A registration of one of our hooks. */
type OwnRegistration = Registration & { hook: HookProcess; line: CommandLine };

const DEFAULT_TIMEOUT_SECONDS = 600;

/** Our hooks among those that were found, and how they differ from the wanted ones. `lineOf` tells what a handler starts. */
export function compareRegistrations(
  found: Registration[],
  wanted: Registration[],
  lineOf: (handler: WrittenHandler) => CommandLine,
  messages: Messages,
): Pick<Inspection, "registered" | "mismatches"> {
  function ownAmong(registrations: Registration[]): OwnRegistration[] {
    return registrations.flatMap((registration) => {
      const line = lineOf(registration.handler);
      const hook = processOf(line);
      return hook ? [{ ...registration, hook, line }] : [];
    });
  }

  const actual = ownAmong(found);
  const registered = actual.map(({ hook, handler, line }) => ({
    hook,
    command: line.command,
    args: line.args,
    timeoutSeconds: Number(handler.timeout) || DEFAULT_TIMEOUT_SECONDS,
  }));
  return { registered, mismatches: mismatchesOf(actual, ownAmong(wanted), messages) };
}

function mismatchesOf(actual: OwnRegistration[], wanted: OwnRegistration[], messages: Messages): string[] {
  const say = messages.doctor;
  const mismatches = actual
    .filter((registration) => !wanted.some((other) => sameSlot(registration, other)))
    .map(({ hook, event }) => say.registeredNeedlessly(titleOf(hook), event));

  for (const expected of wanted) {
    const name = titleOf(expected.hook);
    const matching = actual.filter((registration) => sameSlot(registration, expected));
    if (matching.length !== 1) {
      mismatches.push(matching.length === 0 ? say.notRegistered(name, expected.event) : say.registeredTwice(name));
      continue;
    }
    const wider = widerFlags(matching[0].line, expected.line);
    if (wider.length > 0) mismatches.push(say.widerGrant(name, wider));
    else if (!sameRegistration(matching[0], expected)) mismatches.push(say.registeredDifferently(name));
  }
  return mismatches;
}

/** A hook may stand under one event more than once: in the background too, and for the tools of MCP servers. */
function sameSlot(a: OwnRegistration, b: OwnRegistration): boolean {
  return a.hook.name === b.hook.name && a.event === b.event && a.handler.asyncRewake === b.handler.asyncRewake &&
    (a.matcher === MCP_MATCHER) === (b.matcher === MCP_MATCHER);
}
