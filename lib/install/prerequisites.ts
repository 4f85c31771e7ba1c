import { ADAPTERS } from "../agents/adapters.ts";
import { REGISTRARS } from "../agents/registrars.ts";
import type { Messages } from "../messages/en.ts";
import { LocalizedError } from "../messages/localized_error.ts";
import { onClientsPath } from "../system/environment.ts";
import { isOlder } from "../system/is_older.ts";
import { statIfPresent } from "../system/look.ts";
import { nativePath } from "../system/native_path.ts";
import { isAbsolute, pathBelow, resolvePath } from "../system/paths.ts";
import { versionOfProgram } from "../system/version_of_program.ts";
import { isVault } from "../vault/find_root.ts";
import { isNote } from "../vault/vault_path.ts";
import { walk } from "../vault/walk.ts";
import { dataFolder } from "./data_folder.ts";
import { commandPath, isCommandTaken } from "./program.ts";
import type { Setup } from "./setup.ts";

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
