import { loadBundles } from "../install/bundles.ts";
import { carryOut } from "../install/carry_out.ts";
import { compiledProblem } from "../install/check_compiled.ts";
import { type Choices, chooseSetup } from "../install/choose_setup.ts";
import { onPath, WINDOWS } from "../install/places.ts";
import { ownFiles, settingsChanges } from "../install/plan.ts";
import { requireVault, tooOld } from "../install/prerequisites.ts";
import { lastingRuntime } from "../install/runtime.ts";
import type { Setup } from "../install/setup.ts";
import { configChanges } from "../install/starter_config.ts";
import { describeNeeds, hooksOf } from "../protocol/manifest.ts";
import { statOf } from "../system/files.ts";
import { nativePath } from "../system/paths.ts";
import { print } from "../system/stdio.ts";
import { table } from "../text/table.ts";
import { type CommonOptions, type ExitCode, vaultFolder } from "./command.ts";

const OWN_CHECKER = ".vault-tools/regelwerk-check/regelwerk_check.py";

/** Installs the hooks into a vault, or brings an install up to date. Nothing is written until all is known to fit. */
export async function install(
  options: CommonOptions & Choices & { language?: string; dryRun?: boolean },
): Promise<ExitCode> {
  const folder = vaultFolder(options);
  requireVault(folder, { named: options.vault !== undefined });
  const chosen = chooseSetup(folder, options);
  const hooks = hooksOf(chosen.packs);
  const hasState = hooks.some(({ needs }) => needs.state);
  const problems = await tooOld({ client: chosen.agents.includes("claude") });
  const unfit = chosen.compiled && compiledProblem(chosen);
  if (unfit || problems.length > 0) throw new Error(unfit || problems.join("\n"));

  const needsRuntime = !chosen.compiled && (chosen.scope !== "project" || hasState);
  const runtime = needsRuntime ? lastingRuntime(chosen.realRoot) : { path: "", changes: [] };
  const setup = { ...chosen, runtime: runtime.path };
  const files = ownFiles(setup, loadBundles());
  // Settings come after the scripts that they name, and before the removal of those that they no longer do.
  const changes = [
    ...runtime.changes,
    ...files.filter(({ text }) => text !== undefined),
    ...configChanges(setup.root, options.language),
    ...settingsChanges(setup),
    ...files.filter(({ text }) => text === undefined),
  ];
  if (hasState && !options.dryRun) makePrivateFolder(setup.state);
  const done = carryOut(changes, setup.root, options);
  print([
    `Vault: ${nativePath(setup.root)} (scope ${setup.scope}, for ${setup.agents.join(" and ")})`,
    ...hasState ? [`State: ${nativePath(setup.state)}`] : [],
    "",
    ...table([["Hook", "Pack", "May"], ...hooks.map(({ name, pack, needs }) => [name, pack, describeNeeds(needs)])]),
    "",
    ...done.length > 0 ? done : ["Already up to date."],
    "",
    ...advice(setup),
    options.dryRun
      ? "Dry run: nothing was written."
      : "Restart the agent to load the hooks. `vault-hooks doctor` proves that they work.",
  ].join("\n"));
  return 0;
}

function makePrivateFolder(path: string): void {
  Deno.mkdirSync(path, { recursive: true, mode: 0o700 });
  if (!WINDOWS && [...Deno.readDirSync(path)].length === 0) Deno.chmodSync(path, 0o700);
}

function advice({ root, scope, checker, compiled, packs }: Setup): string[] {
  const programs = hooksOf(packs).flatMap(({ needs }) => needs.programs ?? []);
  const python = onPath("python") || !onPath("python3") ? "python" : "python3";
  return [
    programs.length > 0 && "A hook that may run git or tmux is in effect unconfined: both can start any program.",
    scope === "project" && !compiled && "In project scope the agent needs `deno` on its PATH, on every machine.",
    !checker && statOf(`${root}/${OWN_CHECKER}`) &&
    `This vault has a checker of its own. To use it: vault-hooks install --checker "${python} ${OWN_CHECKER}"`,
  ].filter((line) => typeof line === "string");
}
