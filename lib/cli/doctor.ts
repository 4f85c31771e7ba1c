import { inspectInstall } from "../doctor/inspect_install.ts";
import { probeHook } from "../doctor/probe_hook.ts";
import { loadBundles } from "../install/bundles.ts";
import { chooseSetup } from "../install/choose_setup.ts";
import { tooOld } from "../install/prerequisites.ts";
import { hookOf } from "../install/registrations.ts";
import type { Setup } from "../install/setup.ts";
import { hasTmux } from "../packs/watch/panes.ts";
import { openRepository } from "../packs/workflow/git.ts";
import { describeNeeds } from "../protocol/manifest.ts";
import { reasonOf } from "../system/files.ts";
import { nativePath } from "../system/paths.ts";
import { print } from "../system/stdio.ts";
import { oneLine } from "../text/fit_context.ts";
import { table } from "../text/table.ts";
import { openVault } from "../vault/open_vault.ts";
import { type CommonOptions, type ExitCode, vaultFolder } from "./command.ts";

/** Runs every registered hook of ours, and says what is wrong and what to do about it. */
export async function doctor(options: CommonOptions): Promise<ExitCode> {
  const vault = await openVault(vaultFolder(options));
  let setup: Setup;
  try {
    setup = chooseSetup(vault.root);
  } catch (error) {
    print(`Problem: ${reasonOf(error)}.`);
    return 1;
  }
  const { found, problems } = inspectInstall(setup, loadBundles());
  problems.push(...vault.configProblems.map((problem) => `${problem} (fix that setting)`));
  problems.push(...await tooOld({ client: setup.agents.includes("claude") }));

  const rows: string[][] = [];
  const probed = new Set<string>();
  for (const registration of found) {
    const { command, args } = registration.handler;
    const hook = hookOf(registration.handler);
    const line = JSON.stringify([command, args.slice(0, args.indexOf("--vault"))]) + hook?.name;
    if (!hook || probed.has(line)) continue;
    probed.add(line);
    const { ms, fault } = await probeHook(registration, setup.root);
    rows.push([hook.name, fault ? "FAILS" : "works", `${ms} ms`, describeNeeds(hook.needs)]);
    if (fault) problems.push(`${hook.name}: ${fault}`);
  }
  print([
    `Vault: ${nativePath(setup.root)} (scope ${setup.scope})`,
    "",
    ...rows.length > 0 ? [...table([["Hook", "State", "Time", "May"], ...rows]), ""] : [],
    ...await packNotes(setup),
    ...problems.length > 0 ? problems.map((problem) => oneLine(`Problem: ${problem}.`, 1000)) : ["All is well."],
  ].join("\n"));
  return problems.length > 0 ? 1 : 0;
}

/** What is off for want of a program. That is no fault. */
async function packNotes({ packs, root }: Setup): Promise<string[]> {
  const noGit = packs.includes("workflow") &&
    await openRepository(root).then(
      (found) => found ? "" : "the vault is no git repository, or git is missing",
      reasonOf,
    );
  return [
    ...noGit ? [`Note: autosave and the commit and docs gates are off: ${noGit}.`] : [],
    ...packs.includes("watch") && !await hasTmux() ? ["Note: the watch pack is off: tmux is not installed."] : [],
  ];
}
