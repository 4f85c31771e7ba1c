import type { Messages } from "../messages/mod.ts";
import { type Fields, type FileChange, pathKey } from "../system/mod.ts";
import { COMPILED_FOLDER, HOOKS_FOLDER, type VaultRoots } from "../vault/mod.ts";
import type { HookEvent, Trigger } from "./event.ts";
import { parseHookOptions } from "./hook.ts";
import type { InstallRecord, InstallScope } from "./install_record.ts";
import { type HookProcess, processOfScript, SCRIPT_NAMES } from "./processes.ts";

/** How one hook is started, and in whose settings that belongs. */
export interface HookLaunch extends CommandLine {
  hook: HookProcess;
  /** Those of its triggers that the agent can serve. */
  triggers: Trigger[];
  scope: InstallScope;
}

/** The vault that hooks are registered for. */
export interface InstallSite extends VaultRoots {
  scope: InstallScope;
  /** A name for it that is unique on this machine and fit for a file. */
  id: string;
  /** Where it was at the last install, if it has been moved since. */
  movedFrom?: { root: string; id: string };
}

/** A hook as an agent would really start it. */
export interface RegisteredHook extends CommandLine {
  hook: HookProcess;
  timeoutSeconds: number;
}

/** How an agent's registrations differ from what they should be. */
export interface Inspection {
  registered: RegisteredHook[];
  /** Files that are wholly ours, and not as this version writes them. */
  staleFiles: FileChange[];
  /** What installing again would mend. */
  mismatches: string[];
  /** What it would not, each with its remedy. */
  problems: string[];
}

/** All that a registrar is asked with. Without launches, the agent is to run no hook. */
export interface RegistrationRequest {
  launches: HookLaunch[];
  site: InstallSite;
  /** The text of each bundled script, by name. */
  bundles: Record<string, string>;
  /** Of the client on PATH. Without one, the newest is assumed. */
  clientVersion?: string;
}

/** What a client says of the hooks. Each problem comes with its remedy. */
export interface ClientVerdict {
  remarks: string[];
  problems: string[];
}

/** An agent's program, and the versions of it that will do. */
interface Client {
  title: string;
  program: string;
  /** The end-to-end tests run this version. */
  oldest: string;
  /** Otherwise an older one runs some. */
  olderRunsNoHook: boolean;
  /** What an older one cannot do, with the remedy. */
  tooOld(version: string, messages: Messages): string;
}

/** The part of an agent that install and doctor use. */
export interface Registrar {
  /** Stands in a command line for the folder that the agent was started in. */
  projectPlaceholder: string;
  /** Scripts of the checkout that `register` needs among its bundles. */
  scripts: string[];
  /** The folders of the vault that `register` may make, the inner ones first. Uninstall removes those left empty. */
  folders: string[];
  /** The agent's files as they should be. Throws if one that it has to change is not valid. */
  register(request: RegistrationRequest): FileChange[];
  inspect(request: RegistrationRequest, messages: Messages): Inspection;
  /** Our hooks that are registered for a vault on this machine alone. `id` is that of its {@link InstallSite}. */
  localHooks(root: string, id: string): CommandLine[];
  /** The files or folders that decide on the hooks of all of a user's projects. */
  userPlaces(): string[];
  client: Client;
  /** Of a client that runs an entry only while the user trusts its exact text. */
  trust?: {
    howToGive(messages: Messages): string;
    check(request: RegistrationRequest, messages: Messages): Promise<ClientVerdict>;
  };
  /** Where the client will not load or tell hooks that are installed so, with the remedy. */
  remarks(site: VaultRoots & Pick<InstallRecord, "scope" | "packs">, messages: Messages): string[];
  /** An event as the client would send it to a hook. */
  encodeEvent(event: HookEvent): Fields;
}

/** A program and its arguments. No shell reads them, so every path stays text. */
export interface CommandLine {
  command: string;
  args: string[];
}

/** The process that a command line starts, if it is one of ours: as a script, or compiled. */
export function processOf({ command, args }: CommandLine): HookProcess | undefined {
  const program = pathKey(command).replace(/\.exe$/, "");
  const scripts = args[0] === "run" ? args.map(pathKey) : [];
  const script = SCRIPT_NAMES.find((name) =>
    program.endsWith(`/${COMPILED_FOLDER}/${name}`) ||
    scripts.some((script) => script.endsWith(`/${HOOKS_FOLDER}/${name}.mjs`))
  );
  return script === undefined ? undefined : processOfScript(script, parseHookOptions(args).hooks);
}

/** The arguments that tell a hook of its trigger. Only one that runs in the background needs any. */
export function triggerArguments(trigger: Trigger): string[] {
  return trigger.wakes ? ["--wake", String(trigger.timeoutSeconds)] : [];
}

/** The flags of Deno by which a command line may do more than it should. */
export function widerFlags(actual: CommandLine, expected: CommandLine): string[] {
  const granting = /^(?:--allow-|--permission-set|--config|-[A-Z])/;
  const added = flagsWithMore(actual, expected, granting);
  const dropped = flagsWithMore(expected, actual, /^--deny-/);
  return [...new Set([...added, ...dropped])];
}

/** The flags of a kind that `line` gives a value which `other` lacks. */
function flagsWithMore(line: CommandLine, other: CommandLine, kind: RegExp): string[] {
  const known = flagValues(other, kind);
  return flagValues(line, kind)
    .filter(({ flag, value }) => !known.some((item) => item.flag === flag && item.value === value))
    .map(({ flag }) => flag);
}

function flagValues(line: CommandLine, kind: RegExp): { flag: string; value: string }[] {
  return line.args.filter((arg) => kind.test(arg)).flatMap((arg) => {
    const [flag, values = ""] = arg.split(/=(.*)/);
    return values.split(",").map((value) => ({ flag, value }));
  });
}
