import { REGISTRARS, TRANSCRIPT_FORMATS } from "../agents/mod.ts";
import { AGENTS_FOLDER, AUTO_LOADED_RULES, COMMANDS, OTHER_AGENTS_SKILLS, SKILLS } from "../instructions/mod.ts";
import { LocalizedError } from "../messages/mod.ts";
import {
  AGENT_NAMES,
  type AgentName,
  type InstallRecord,
  type InstallScope,
  type Pack,
  PACKS,
  parseHookOptions,
  readRecord,
  RECOMMENDED,
} from "../protocol/mod.ts";
import {
  exists,
  folderFrom,
  onPath,
  overlap,
  pathBelow,
  realPath,
  resolvePath,
  tryTo,
  versionOfProgram,
} from "../system/mod.ts";
import { folderBehind, listVault, RECORD_FILE, type VaultRoots, walk } from "../vault/mod.ts";
import { dataFolder, freeStateFolder, ownsState, vaultId } from "./data_folder.ts";
import type { Setup } from "./setup.ts";

/** What the user asked of `install`. Whatever is left out stays as it was. */
export interface Choices {
  with?: string;
  without?: string;
  scope?: InstallScope;
  agent?: AgentName;
  checker?: string;
  state?: string;
  compiled?: boolean;
}

/** The paths of the last install, and what the vault at hand is to the one that it was made for. */
interface LastInstall extends NonNullable<InstallRecord["machine"]> {
  vaultIs: "same" | "moved" | "copy";
}

/** Joins the choices with those of the last install. The runtime is the one that it registered, or "". */
export async function chooseSetup(folder: string, choices: Choices = {}): Promise<Setup> {
  const setup = joinChoices(folder, choices);
  const clientVersions: Setup["clientVersions"] = {};
  for (const agent of setup.agents) {
    const client = onPath(REGISTRARS[agent].client.program);
    clientVersions[agent] = client && await versionOfProgram(client);
  }
  return { ...setup, clientVersions, linkedFolders: foldersToGrant(setup) };
}

/** The state folder that a vault's hooks use. */
export function stateFolderOf(folder: string): string {
  return joinChoices(folder, {}).state;
}

function joinChoices(folder: string, choices: Choices): Omit<Setup, "linkedFolders" | "clientVersions"> {
  const given = resolvePath(Deno.cwd(), folder);
  const realRoot = realPath(given);
  const record = readRecord({ root: given, realRoot });
  const last = lastInstall(record?.machine ?? registeredMachine(given), realRoot);
  const checker = choices.checker ?? record?.checker;
  const state = choices.state ? namedState(choices.state, realRoot) : usualState(realRoot, last);
  return {
    root: chooseSpelling(given, realRoot, last),
    realRoot,
    movedFrom: last?.vaultIs === "moved" ? last.root : undefined,
    state,
    hadHistory: last?.state === state && record?.packs.includes("history") === true,
    runtime: last?.runtime ?? "",
    scope: choices.scope ?? record?.scope ?? "local",
    packs: choosePacks(record?.packs ?? [], choices),
    agents: chooseAgents(record?.agents ?? [], choices.agent),
    checker: checker === "builtin" ? undefined : checker,
    compiled: choices.compiled ?? record?.compiled ?? Deno.build.standalone,
  };
}

function lastInstall(machine: InstallRecord["machine"], realRoot: string): LastInstall | undefined {
  if (!machine) return undefined;
  if (realPath(machine.root) === realRoot) return { ...machine, vaultIs: "same" };
  // A copy must not take the original's memory or hooks. So only an old place that is seen to be empty means a move.
  const oldRecord = tryTo(() => Deno.statSync(`${machine.root}/${RECORD_FILE}`));
  return { ...machine, vaultIs: oldRecord.kind === "absent" ? "moved" : "copy" };
}

/** In project scope, this machine's paths stand only in the hooks that are registered locally. */
function registeredMachine(root: string): InstallRecord["machine"] {
  for (
    const { command, args } of Object.values(REGISTRARS).flatMap((registrar) =>
      registrar.localHooks(root, vaultId(realPath(root)))
    )
  ) {
    const { vault, state } = parseHookOptions(args);
    if (vault && state) return { root: resolvePath(root, vault), state: resolvePath(root, state), runtime: command };
  }
  return undefined;
}

/** The sandbox goes by spelling. The real one is always granted, so this prefers one through a symbolic link. */
function chooseSpelling(given: string, realRoot: string, last: LastInstall | undefined): string {
  const candidates = [given, last?.vaultIs === "same" ? last.root : undefined, spelledByShell(realRoot)];
  return candidates.find((path) => path !== undefined && path !== realRoot) ?? realRoot;
}

/** The root as the user's shell spells it, if the shell stands in the vault. */
function spelledByShell(realRoot: string): string | undefined {
  const workingFolder = folderFrom("PWD");
  if (!workingFolder) return undefined;
  const belowRoot = pathBelow(realRoot, realPath(workingFolder));
  if (belowRoot === undefined) return undefined;
  const root = resolvePath(workingFolder, belowRoot.replace(/[^/]+/g, "..") || ".");
  return realPath(root) === realRoot ? root : undefined;
}

function namedState(folder: string, realRoot: string): string {
  const state = resolvePath(Deno.cwd(), folder);
  if (overlap(realRoot, realPath(state))) throw new LocalizedError((messages) => messages.install.stateInVault);
  return state;
}

function usualState(realRoot: string, last: LastInstall | undefined): string {
  if (last?.vaultIs === "same" && last.state) return last.state;
  // A moved vault looks like a copy once a new one stands at its old path.
  const takesItAlong = last?.vaultIs === "moved" ||
    (last !== undefined && isGivenUpBy(last) && ownsState(realRoot, last.state));
  return takesItAlong && exists(last.state) ? last.state : freeStateFolder(realRoot);
}

/** Whether the vault that stands at the old path uses another state. */
function isGivenUpBy({ root, state }: LastInstall): boolean {
  const record = tryTo(() => readRecord({ root, realRoot: realPath(root) }));
  return record.kind === "found" && (record.value?.machine ?? registeredMachine(root))?.state !== state;
}

function choosePacks(installed: Pack[], choices: Choices): Pack[] {
  const wanted = [...installed, ...parsePacks(choices.with)];
  const removed = parsePacks(choices.without);
  return PACKS.filter((pack) => pack === "core" || (wanted.includes(pack) && !removed.includes(pack)));
}

/** The packs of a list such as `guard,prompt`, `recommended` or `all`. */
function parsePacks(list = ""): Pack[] {
  return list.split(/[\s,]+/).filter(Boolean).flatMap((name) => {
    if (name === "recommended") return RECOMMENDED;
    const packs = PACKS.filter((pack) => name === "all" || name === pack);
    if (packs.length === 0) throw new LocalizedError((messages) => messages.install.noSuchPack(name, PACKS));
    return packs;
  });
}

function chooseAgents(installed: AgentName[], added: AgentName | undefined): AgentName[] {
  const agents = AGENT_NAMES.filter((agent) => agent === added || installed.includes(agent));
  return agents.length > 0 ? agents : ["claude"];
}

/** The folders that hooks read though Obsidian hides them. None comes from the config, which the agent can edit. */
const HIDDEN_FOLDERS = [".obsidian", AGENTS_FOLDER, AUTO_LOADED_RULES, COMMANDS, SKILLS, ...OTHER_AGENTS_SKILLS];

/** The linked folders of a vault that its hooks are to read, by where they really are. */
function foldersToGrant(vault: VaultRoots): string[] {
  if (!exists(vault.root)) return [];
  const hidden = HIDDEN_FOLDERS.flatMap((folder) => [folder, ...walk(vault.root, folder).symlinks]);
  const found = [...listVault(vault).linkedFolders, ...hidden.flatMap((path) => folderBehind(vault, path) ?? [])];

  // The folder above an agent's transcripts has its credentials, and the data folder has other vaults' history.
  const secrets = [dataFolder(), ...Object.values(TRANSCRIPT_FORMATS).map((format) => format.folder())].map(realPath);
  return [...new Set(found)].filter((folder) => [vault.realRoot, ...secrets].every((other) => !overlap(folder, other)));
}
