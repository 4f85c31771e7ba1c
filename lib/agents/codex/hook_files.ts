// Codex reads the vault's `hooks.json` and the user's. It has no third for what only fits this machine.
import { type Messages, reasonOf } from "../../messages/mod.ts";
import type {
  CommandLine,
  EventKind,
  HookLaunch,
  Inspection,
  RegistrationRequest,
  ToolKind,
  Trigger,
} from "../../protocol/mod.ts";
import { basename, currentText, dirname, displayPath, type FileChange, gitIgnoreChanges } from "../../system/mod.ts";
import { BACKUPS_NAME, TOOLS_FOLDER, VAULT_BACKUPS } from "../../vault/mod.ts";
import {
  asBeforeInstall,
  compareRegistrations,
  EVENT_NAMES,
  type FolderVariable,
  type Handler,
  handlersIn,
  joinTriggers,
  lineForPowershell,
  lineForSh,
  MCP_MATCHER,
  readLineForSh,
  type Registration,
  servesVault,
  withRegistrations,
  type WrittenHandler,
} from "../common/mod.ts";
import { codexFolder, HOOKS_FILE, PATCH_TOOL, SHELL_TOOL } from "./names.ts";

/** One of the two files. */
interface HookFile {
  path: string;
  backups: string;
  wanted: Registration[];
  isOurs(handler: Handler): boolean;
}

/** The file whose hooks run in all of a user's projects. */
export function usersFile(): string {
  return `${codexFolder()}/${basename(HOOKS_FILE)}`;
}

/** The files, with the hooks that belong in each. In a vault that is the home folder, the two are one. */
export function hookFiles({ launches, site }: RegistrationRequest): HookFile[] {
  function hookFile(path: string, backups: string, own: HookLaunch[]): HookFile {
    const place = { inUsersFile: path === usersFile() };
    const wanted = own.flatMap((launch) => registrationsOf(launch, place));
    return { path, backups, wanted, isOurs: (handler) => servesVault(lineOf(handler), site, place) };
  }
  const usersBackups = `${codexFolder()}/${BACKUPS_NAME}`;
  const vaultsFile = `${site.root}/${HOOKS_FILE}`;
  if (vaultsFile === usersFile()) return [hookFile(usersFile(), usersBackups, launches)];

  // Where the project shares the vault's file, the hooks that need a path of this machine go to the user's.
  const goesToUser = ({ scope }: HookLaunch) => scope === "user" || (scope === "local" && site.scope === "project");
  return [
    hookFile(vaultsFile, `${site.root}/${VAULT_BACKUPS}`, launches.filter((launch) => !goesToUser(launch))),
    hookFile(usersFile(), usersBackups, launches.filter(goesToUser)),
  ];
}

/** Both files as they should be. Throws if one that has to change is not valid. */
export function planHookFiles(request: RegistrationRequest): FileChange[] {
  // The file that gets hooks comes first. So an install that is killed leaves them twice, and not nowhere.
  const files = hookFiles(request).sort((a, b) => b.wanted.length - a.wanted.length);
  return [...ignoreVaultsFile(request), ...files.flatMap(planFile)];
}

/** Compares our hooks in the files with what this version would register. It runs nothing. */
export function inspectHookFiles(request: RegistrationRequest, messages: Messages): Inspection {
  const files = hookFiles(request);
  const problems: string[] = [];
  const found = files.flatMap(({ path, wanted, isOurs }) => {
    try {
      const text = currentText(path) ?? "";
      if (wanted.length === 0 && !text.includes(TOOLS_FOLDER)) return [];
      return handlersIn(text, displayPath(request.site.root, path)).filter(({ handler }) => isOurs(handler));
    } catch (error) {
      problems.push(reasonOf(error, messages));
      return [];
    }
  });
  const wanted = files.flatMap((file) => file.wanted);
  return { ...compareRegistrations(found, wanted, lineOf, messages), staleFiles: [], problems };
}

function planFile({ path, backups, wanted, isOurs }: HookFile): FileChange[] {
  const before = currentText(path);
  // A file that neither holds nor gets a hook of ours is none of our business, even if it is broken.
  if (wanted.length === 0 && !before?.includes(TOOLS_FOLDER)) return [];

  // Codex knows a trusted hook, the user's own too, by its place in the file.
  const text = withRegistrations(before ?? "", path, { wanted, isOurs, keepsPlaces: true });
  if (text === before) return [];
  return [{ path, backups, text: wanted.length > 0 ? text : asBeforeInstall(text, path, backups) }];
}

function ignoreVaultsFile({ launches, site }: RegistrationRequest): FileChange[] {
  const holdsPathsOfMachine = site.scope === "local" && launches.length > 0;
  return gitIgnoreChanges(dirname(`${site.root}/${HOOKS_FILE}`), holdsPathsOfMachine ? [basename(HOOKS_FILE)] : []);
}

// What our hooks look like in Codex's `hooks.json`. A change to an entry ends the user's trust in it.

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
function registrationsOf(launch: HookLaunch, { inUsersFile }: { inUsersFile: boolean }): Registration[] {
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
