// Compares what is installed with what this version would install. It runs nothing.
import { findNodeAtLocation } from "jsonc-parser";
import {
  type Handler,
  handlersIn,
  parseSettings,
  type Registration,
  sameRegistration,
} from "../agents/claude/settings_text.ts";
import { piHooks } from "../agents/pi/extension.ts";
import type { Bundles } from "../install/bundles.ts";
import { compiledProblem } from "../install/check_compiled.ts";
import { realPath, settingsFiles } from "../install/places.ts";
import { ownFiles } from "../install/plan.ts";
import { hookOf, ownedBy, PROJECT, registrationsFor } from "../install/registrations.ts";
import { RECORD_FILE, type Setup } from "../install/setup.ts";
import { SCOPES } from "../protocol/manifest.ts";
import { currentText, isPending } from "../system/file_change.ts";
import { reasonOf, statOf } from "../system/files.ts";
import { nativePath, pathBelow, resolvePath } from "../system/paths.ts";
import { argument } from "../system/stdio.ts";

/** The remedy for most faults. */
export const REINSTALL = "Run `vault-hooks install`";

/** Our registrations as they stand in the settings, and what is wrong with the install. */
export function inspectInstall(setup: Setup, bundles: Bundles): { found: Registration[]; problems: string[] } {
  const problems: string[] = [];
  const found: Registration[] = [];
  const shown = (path: string) => pathBelow(setup.root, path) ?? nativePath(path);
  const files = settingsFiles(setup.root);
  let disabledIn: string | undefined;
  // The most specific scope decides, so it comes last.
  for (const scope of SCOPES.toReversed()) {
    const path = files[scope];
    const text = currentText(path) ?? "";
    if (text.trim() === "" || (scope !== setup.scope && path === files[setup.scope])) continue;
    try {
      found.push(...handlersIn(text, shown(path)).filter(({ handler }) => ownedBy(scope, setup)(handler)));
      const disabled = findNodeAtLocation(parseSettings(text, path), ["disableAllHooks"]);
      if (disabled) disabledIn = disabled.value === true ? path : undefined;
    } catch (error) {
      problems.push(reasonOf(error));
    }
  }
  if (disabledIn) problems.push(`disableAllHooks is set in ${shown(disabledIn)}, so no hook runs. Remove that key`);
  if (!statOf(`${setup.root}/${RECORD_FILE}`)) {
    const what = found.length > 0 ? `${RECORD_FILE} is missing` : "vault-hooks is not installed in this vault";
    return { found, problems: [...problems, `${what}. ${REINSTALL}`] };
  }

  const elsewhere = [setup.movedFrom, ...found.map(({ handler }) => argument("vault", handler.args))]
    .find((vault) => vault && vault !== PROJECT && realPath(resolvePath(setup.root, vault)) !== setup.realRoot);
  if (elsewhere) {
    return {
      found: [],
      problems: [...problems, `the vault was moved or copied: its hooks point to ${elsewhere}. ${REINSTALL}`],
    };
  }
  for (const { path, text } of ownFiles(setup, bundles).filter(isPending)) {
    const fault = text === undefined
      ? "is left over"
      : !statOf(path)
      ? "is missing"
      : currentText(path) === text
      ? "is not executable"
      : `differs from this version${
        path.endsWith(".json") && text.includes('"permissions"') ? ", and may grant more" : ""
      }`;
    problems.push(`${shown(path)} ${fault}. ${REINSTALL}`);
  }
  const unfit = setup.compiled && compiledProblem(setup);
  const wanted = SCOPES.flatMap((scope) => registrationsFor(scope, setup));
  const faults = compare(found, wanted).map((fault) => `${fault}. ${REINSTALL}`);
  return {
    found: [...found, ...Object.values(piHooks(setup)).flat()],
    problems: [...problems, ...unfit ? [unfit] : [], ...new Set(faults)],
  };
}

function compare(found: Registration[], wanted: Registration[]): string[] {
  const nameOf = ({ handler }: Registration) => hookOf(handler)?.name;
  const slot = (registration: Registration) =>
    `${nameOf(registration)} ${registration.event} ${registration.handler.asyncRewake}`;
  const extra = found.filter((registration) => !wanted.some((other) => slot(other) === slot(registration)));
  return [
    ...extra.map((registration) => `${nameOf(registration)} should not be registered for ${registration.event}`),
    ...wanted.flatMap((expected) => {
      const [actual, again] = found.filter((registration) => slot(registration) === slot(expected));
      const name = nameOf(expected);
      if (!actual) return `${name} is not registered for ${expected.event}`;
      if (again) return `${name} is registered twice`;
      const wider = widenings(actual.handler, expected.handler);
      if (wider.length > 0) return `${name} has a wider grant than the manifest's (${wider.join(", ")})`;
      return sameRegistration(actual, expected) ? [] : `${name} is registered differently than this version would`;
    }),
  ];
}

/** The flags by which a handler may do more than it should. */
function widenings(actual: Handler, expected: Handler): string[] {
  const items = ({ args }: Handler, flag: RegExp) =>
    args.filter((arg) => flag.test(arg)).flatMap((arg) => {
      const [name, values = ""] = arg.split(/=(.*)/);
      return values.split(",").map((value) => `${name}=${value}`);
    });
  const beyond = (a: Handler, b: Handler, flag: RegExp) =>
    items(a, flag).filter((item) => !items(b, flag).includes(item)).map((item) => item.split("=")[0]);
  return [
    ...new Set([
      ...beyond(actual, expected, /^(?:--allow-|--permission-set|--config|-[A-Z])/),
      ...beyond(expected, actual, /^--deny-/).map((flag) => `less ${flag}`),
    ]),
  ];
}
