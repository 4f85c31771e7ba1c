import { REGISTRARS } from "../agents/registrars.ts";
import { CONFIG_FILE } from "../config/config_file.ts";
import { applyChanges, previewChanges } from "../install/apply_changes.ts";
import { loadBundles } from "../install/bundles.ts";
import { compiledProblems } from "../install/check_compiled.ts";
import { planCheckedConfig } from "../install/checked_config.ts";
import { type Choices, chooseSetup } from "../install/choose_setup.ts";
import { describeNeeds } from "../install/grants.ts";
import { processesOfSetup } from "../install/launches.ts";
import { oneAtATime } from "../install/one_at_a_time.ts";
import { planInstall } from "../install/plan.ts";
import { findObstacles, keepsRuntime, requireVault } from "../install/prerequisites.ts";
import { commandPath, planCommand } from "../install/program.ts";
import { lastingRuntime } from "../install/runtime.ts";
import { type Setup, usesState } from "../install/setup.ts";
import { planConfig, suggestedLanguage } from "../install/starter_config.ts";
import { claimState, usualStateFolder } from "../install/state_owner.ts";
import type { VaultLayout } from "../install/vault_layout.ts";
import type { Messages } from "../messages/en.ts";
import { reasonOf } from "../messages/localized_error.ts";
import { readMemory } from "../packs/memory/store/open_memory.ts";
import { hooksOf } from "../protocol/manifest.ts";
import { quoteArgument } from "../shell/quote_argument.ts";
import { onPath, onShellsPath } from "../system/environment.ts";
import { exists, look, namesIn } from "../system/look.ts";
import { nativePath } from "../system/native_path.ts";
import { dirname } from "../system/paths.ts";
import { WINDOWS } from "../system/platform.ts";
import { print, showProgress } from "../system/stdio.ts";
import { oneLine } from "../text/one_line.ts";
import { table } from "../text/table.ts";
import { foldersAbove } from "../vault/vault_path.ts";
import { commandMessages, type CommonOptions, type ExitCode, installFolder, printLines } from "./command.ts";
import { firstSnapshot } from "./first_snapshot.ts";
import { spellCommandsFor } from "./spell_command.ts";
import { earlierState } from "./with_history.ts";

/** A checker that install offers to use if the vault has it. */
const KNOWN_CHECKER = ".vault-tools/regelwerk-check/regelwerk_check.py";

type InstallOptions = CommonOptions & Choices & { dryRun?: boolean };

/** Installs the hooks into a vault, or brings an install up to date. It happens whole, or changes nothing. */
export function install(options: InstallOptions): Promise<ExitCode> {
  return options.dryRun ? installNow(options) : oneAtATime(() => installNow(options));
}

async function installNow(options: InstallOptions): Promise<ExitCode> {
  const folder = installFolder(options);
  requireVault(folder, { named: options.vault !== undefined });
  const chosen = await chooseSetup(folder, options);
  const language = options.language ?? suggestedLanguage(chosen.root);
  const messages = await commandMessages({ ...options, language });
  const say = messages.install;
  const obstacles = await findObstacles(chosen, messages);
  const refusals = [...compiledProblems(chosen, messages), ...obstacles.refusals];
  if (refusals.length > 0) throw new Error(refusals.join("\n"));

  const runtime = await keepsRuntime(chosen) ? { path: chosen.runtime, changes: [] } : lastingRuntime(chosen.realRoot);
  // The hooks that a project shares find `deno` on each machine's PATH.
  const hooksNeedRuntime = !chosen.compiled && (chosen.scope !== "project" || usesState(chosen));
  const setup = { ...chosen, runtime: hooksNeedRuntime ? runtime.path : "" };
  const config = planConfig(setup, language);
  showProgress(say.building);
  const bundles = loadBundles();
  showProgress("");
  const changes = [
    ...Deno.build.standalone ? [] : runtime.changes,
    ...planCommand(runtime.path),
    ...config.changes,
    ...usesState(setup) ? claimState(setup.realRoot, setup.state) : [],
    await planCheckedConfig(setup.root, bundles, config.changes[0]?.text),
    ...planInstall(setup, bundles),
  ];
  const done = options.dryRun
    ? previewChanges(changes, setup.root, messages)
    : withStateFolder(setup, () => applyChanges(changes, setup.root, messages));

  // The command may not have been there before.
  spellCommandsFor(options);
  print([...describeSetup(setup, messages), "", ...done.length > 0 ? done : [say.upToDate], ""].join("\n"));
  if (setup.packs.includes("history") && !options.dryRun) {
    // The hooks are installed, and the first of them tries again.
    await firstSnapshot(setup).catch((error) => obstacles.problems.push(say.noSnapshot(reasonOf(error, messages))));
  }
  if (setup.packs.includes("memory") && !options.dryRun) {
    // Opening upgrades it, which may take longer than a hook has. A failure is one that the hooks report.
    look(() => readMemory(setup.state, () => {}));
  }
  printLines([
    ...describeLayout(config.found, messages),
    ...config.found?.looksGerman && !language ? [say.offerGerman] : [],
    ...advice(setup, messages),
    ...obstacles.remarks,
    ...obstacles.problems.map(say.warning),
    ...setup.agents.flatMap((agent) => REGISTRARS[agent].trust?.howToGive(messages) ?? []),
    options.dryRun ? say.dryRun : say.restart,
  ]);
  return 0;
}

/** Makes the state folder, if the setup needs one, and takes it away again if `work` throws. */
function withStateFolder<T>(setup: Setup, work: () => T): T {
  if (!usesState(setup)) return work();
  const missing = [...foldersAbove(setup.state), setup.state].filter((folder) =>
    folder !== "" && !exists(`${folder}/`)
  );
  try {
    Deno.mkdirSync(setup.state, { recursive: true, mode: 0o700 });
    // A folder that the user named and that holds other things keeps its mode.
    if (!WINDOWS && namesIn(setup.state).length === 0) Deno.chmodSync(setup.state, 0o700);
    return work();
  } catch (error) {
    for (const folder of missing.reverse()) look(() => Deno.removeSync(folder));
    throw error;
  }
}

function describeSetup(setup: Setup, messages: Messages): string[] {
  const say = messages.install;
  const rows = hooksOf(setup.packs).map((hook) => {
    const joint = processesOfSetup(setup).find(({ members }) =>
      members.length > 1 && members.some(({ name }) => name === hook.name)
    );
    return [hook.name, hook.pack, describeNeeds((joint ?? hook).needs, messages)];
  });
  return [
    say.vaultLine(nativePath(setup.root), setup.scope, setup.agents),
    ...usesState(setup) ? [say.stateLine(nativePath(setup.state))] : [],
    ...setup.linkedFolders.map((folder) => say.linkedFolderLine(oneLine(nativePath(folder)))),
    // It may come from an `install.json` that someone else has written.
    ...setup.checker === undefined ? [] : [say.checkerLine(oneLine(setup.checker, Infinity))],
    "",
    ...table([say.columns, ...rows]),
  ];
}

function describeLayout(found: VaultLayout | undefined, { install }: Messages): string[] {
  const { inboxes = [], templates = [] } = found ?? {};
  return [
    ...inboxes.length > 0 ? [install.foundInbox(inboxes.join(", "), CONFIG_FILE)] : [],
    ...templates.length > 0 ? [install.foundTemplates(templates.join(", "), CONFIG_FILE)] : [],
  ];
}

function advice(setup: Setup, messages: Messages): string[] {
  const say = messages.install;
  const lines: string[] = [];
  if (!setup.packs.includes("history")) lines.push(say.noHistory);
  if (!onShellsPath("vault-hooks")) lines.push(say.commandNotOnPath(nativePath(dirname(commandPath()))));
  if (hooksOf(setup.packs).some((hook) => hook.needs.programs)) lines.push(say.unconfined);
  if (setup.scope === "project" && !setup.compiled) lines.push(say.denoOnPath);

  const usualState = usualStateFolder(setup.realRoot);
  if (usesState(setup) && setup.state.startsWith(`${usualState}-`)) {
    lines.push(say.stateOfEarlierVault(nativePath(usualState)));
    const earlier = earlierState(setup, setup.state);
    if (earlier) lines.push(say.historyOfEarlierVault(quoteArgument(nativePath(earlier))));
  }
  if (!setup.checker && exists(`${setup.root}/${KNOWN_CHECKER}`)) {
    const python = !onPath("python") && onPath("python3") ? "python3" : "python";
    lines.push(say.ownChecker(`${python} ${KNOWN_CHECKER}`));
  }
  return lines;
}
