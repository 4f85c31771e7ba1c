import project from "../../deno.json" with { type: "json" };
import { ADAPTERS, REGISTRARS } from "../agents/mod.ts";
import { LocalizedError, type Messages } from "../messages/mod.ts";
import { CHECKER, hooksOf } from "../protocol/mod.ts";
import {
  currentText,
  executableName,
  exists,
  isAbsolute,
  isOlder,
  nativePath,
  onClientsPath,
  pathBelow,
  pathKey,
  resolvePath,
  statIfPresent,
  versionOfProgram,
} from "../system/mod.ts";
import { COMPILED_FOLDER, isNote, isVault, walk } from "../vault/mod.ts";
import { dataFolder } from "./data_folder.ts";
import { commandPath, isCommandTaken } from "./program.ts";
import { type Setup, usesState } from "./setup.ts";

/** Before this, to deny a file also denied its folder (denoland/deno#34504), so that no hook could read the vault. */
const OLDEST_DENO = "2.8.3";

/** What stands between an install and hooks that run, each with its remedy. */
interface Obstacles {
  /** No install is made. */
  refusals: string[];
  /** Install warns of these, and `doctor` fails. */
  problems: string[];
  /** Both only say these. */
  remarks: string[];
}

/** Throws unless `folder` is a vault. One that the user has named may do without Obsidian's folder. */
export function requireVault(folder: string, { named }: { named: boolean }): void {
  if (!statIfPresent(folder)?.isDirectory) {
    throw new LocalizedError((messages) => messages.install.noFolder(nativePath(folder)));
  }
  if (isVault(folder) || (named && walk(folder).files.some(isNote))) return;
  throw new LocalizedError((messages) => messages.install.noVault(nativePath(folder)));
}

/** Looks at this machine's Deno and clients as a setup needs them. */
export async function findObstacles(setup: Setup, messages: Messages): Promise<Obstacles> {
  const { deno } = Deno.version;
  const obstacles: Obstacles = {
    refusals: isOlder(deno, OLDEST_DENO) ? [messages.install.denoTooOld(deno, OLDEST_DENO)] : [],
    problems: setup.scope === "project" && !setup.compiled ? await sharedDenoProblems(messages) : [],
    remarks: [],
  };
  if (isCommandTaken()) obstacles.problems.push(messages.install.commandTaken(nativePath(commandPath())));

  for (const agent of setup.agents) {
    const { client, remarks } = REGISTRARS[agent];
    const version = setup.clientVersions[agent];
    if (version === undefined) obstacles.remarks.push(messages.agents.notFound(client.program, client.oldest));
    else if (isOlder(version, client.oldest)) {
      const list = client.olderRunsNoHook ? obstacles.refusals : obstacles.problems;
      list.push(client.tooOld(version, messages));
    }
    obstacles.remarks.push(...remarks(setup, messages));

    const { can } = ADAPTERS[agent];
    if (!can.ask && setup.packs.includes("guard")) obstacles.remarks.push(messages.agents.cannotAsk(client.title));
    if (!can.wake && setup.packs.includes("watch")) obstacles.remarks.push(messages.agents.cannotWake(client.title));
  }
  return obstacles;
}

/** Whether the Deno of the last install is to stay. Another would change the entries, which some agents then distrust. */
export async function keepsRuntime({ agents, runtime }: Setup): Promise<boolean> {
  if (!isAbsolute(runtime) || !agents.some((agent) => REGISTRARS[agent].trust)) return false;
  // The record lies in the vault, where an agent can write. So it may name only a Deno that install has copied.
  if (pathBelow(`${dataFolder()}/runtime`, resolvePath("/", runtime)) === undefined) return false;
  const version = await versionOfProgram(runtime);
  return version !== undefined && !isOlder(version, OLDEST_DENO);
}

/** The problem with the Deno that hooks are registered with, which may not be the one that runs this. */
export async function runtimeProblems(runtime: string, messages: Messages): Promise<string[]> {
  const version = await versionOfProgram(runtime);
  const isTooOld = version !== undefined && isOlder(version, OLDEST_DENO);
  return isTooOld ? [messages.install.runtimeTooOld(nativePath(runtime), version, OLDEST_DENO)] : [];
}

/** Shared hooks name no path, so the client looks for Deno itself. */
async function sharedDenoProblems(messages: Messages): Promise<string[]> {
  const deno = onClientsPath("deno");
  return deno ? await runtimeProblems(deno, messages) : [messages.install.noDenoOnPath];
}

/** What executables were compiled for. Their grants hold these paths for good. */
export interface Build {
  version: string;
  root: string;
  state: string;
}

/** The file beside the executables that holds their {@link Build}. */
export const BUILD_FILE = "build.json";

/** Why a setup's executables do not fit it, with the remedy. Nothing if they do, or if it has scripts. */
export function compiledProblems(setup: Setup, messages: Messages): string[] {
  const cause = setup.compiled ? misfitOf(setup, messages) : undefined;
  return cause ? [messages.install.compiled.remedy(cause, setup.packs)] : [];
}

function misfitOf(setup: Setup, messages: Messages): string | undefined {
  const say = messages.install.compiled;
  const folder = `${setup.root}/${COMPILED_FOLDER}`;
  const names = [...hooksOf(setup.packs), CHECKER].map((hook) => hook.name);
  const missing = names.filter((name) => !exists(`${folder}/${executableName(name)}`));
  if (missing.length > 0) return say.lacks(COMPILED_FOLDER, missing);

  const text = currentText(`${folder}/${BUILD_FILE}`);
  if (text === undefined) return say.lacks(COMPILED_FOLDER, [BUILD_FILE]);
  const build: Build = JSON.parse(text);
  if (![setup.root, setup.realRoot].map(pathKey).includes(pathKey(build.root))) return say.otherVault(build.root);
  if (usesState(setup) && build.state !== setup.state) return say.otherState(build.state);
  return build.version === project.version ? undefined : say.otherVersion(build.version);
}
