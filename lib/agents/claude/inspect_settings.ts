import { findNodeAtLocation } from "jsonc-parser";
import type { Messages } from "../../messages/en.ts";
import { reasonOf } from "../../messages/localized_error.ts";
import { hookOf, widerFlags } from "../../protocol/hook_command.ts";
import { SCOPES } from "../../protocol/install_record.ts";
import type { HookSpec } from "../../protocol/manifest.ts";
import type { Inspection, RegistrationRequest } from "../../protocol/registrar.ts";
import { currentText } from "../../system/file_change.ts";
import { displayPath } from "../../system/native_path.ts";
import { distinctScopes, settingsFile } from "./folders.ts";
import { MCP_MATCHER, registrationsFor, servesVault } from "./registrations.ts";
import { handlersIn, parseSettings, type Registration, sameRegistration } from "./settings_text.ts";

/** A registration of one of our hooks. */
type OwnRegistration = Registration & { hook: HookSpec };

const DEFAULT_TIMEOUT_SECONDS = 600;

/** Compares our hooks in the settings with what this version would register. It runs nothing. */
export function inspectSettings(request: RegistrationRequest, messages: Messages): Inspection {
  const { site } = request;
  const problems: string[] = [];
  const found: Registration[] = [];
  let disabledIn: string | undefined;
  // The most specific scope decides on `disableAllHooks`, so it comes last.
  for (const scope of distinctScopes(site).toReversed()) {
    const path = settingsFile(site.root, scope);
    const shownPath = displayPath(site.root, path);
    try {
      const text = currentText(path) ?? "";
      if (text.trim() === "") continue;
      found.push(...handlersIn(text, shownPath).filter(({ handler }) => servesVault(handler, scope, site)));
      const disabled = findNodeAtLocation(parseSettings(text, shownPath), ["disableAllHooks"]);
      if (disabled) disabledIn = disabled.value === true ? shownPath : undefined;
    } catch (error) {
      problems.push(reasonOf(error, messages));
    }
  }
  if (disabledIn) problems.push(messages.doctor.hooksDisabled("disableAllHooks", disabledIn));

  const actual = withHooks(found);
  const wanted = withHooks(SCOPES.flatMap((scope) => registrationsFor(scope, request)));
  const registered = actual.map(({ hook, handler }) => ({
    hook,
    command: handler.command,
    args: handler.args,
    timeoutSeconds: Number(handler.timeout) || DEFAULT_TIMEOUT_SECONDS,
  }));
  return { registered, staleFiles: [], mismatches: compare(actual, wanted, messages), problems };
}

function withHooks(registrations: Registration[]): OwnRegistration[] {
  return registrations.flatMap((registration) => {
    const hook = hookOf(registration.handler);
    return hook ? [{ ...registration, hook }] : [];
  });
}

function compare(actual: OwnRegistration[], wanted: OwnRegistration[], messages: Messages): string[] {
  const say = messages.doctor;
  const mismatches = actual
    .filter((registration) => !wanted.some((other) => sameSlot(registration, other)))
    .map(({ hook, event }) => say.registeredNeedlessly(hook.name, event));

  for (const expected of wanted) {
    const { name } = expected.hook;
    const matching = actual.filter((registration) => sameSlot(registration, expected));
    if (matching.length !== 1) {
      mismatches.push(matching.length === 0 ? say.notRegistered(name, expected.event) : say.registeredTwice(name));
      continue;
    }
    const wider = widerFlags(matching[0].handler, expected.handler);
    if (wider.length > 0) mismatches.push(say.widerGrant(name, wider));
    else if (!sameRegistration(matching[0], expected)) mismatches.push(say.registeredDifferently(name));
  }
  return mismatches;
}

/** A hook may stand under one event more than once: in the background too, and for the tools of MCP servers. */
function sameSlot(a: OwnRegistration, b: OwnRegistration): boolean {
  return a.hook === b.hook && a.event === b.event && a.handler.asyncRewake === b.handler.asyncRewake &&
    (a.matcher === MCP_MATCHER) === (b.matcher === MCP_MATCHER);
}
