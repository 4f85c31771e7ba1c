import { applyChanges, previewChanges } from "../install/apply_changes.ts";
import { loadBundles } from "../install/bundles.ts";
import { compiledProblems } from "../install/check_compiled.ts";
import { type Choices, chooseSetup } from "../install/choose_setup.ts";
import { describeNeeds } from "../install/grants.ts";
import { planInstall } from "../install/plan.ts";
import { requireVault, versionProblems } from "../install/prerequisites.ts";
import { lastingRuntime } from "../install/runtime.ts";
import { type Setup, usesState } from "../install/setup.ts";
import { configChanges, suggestedLanguage } from "../install/starter_config.ts";
import type { Messages } from "../messages/en.ts";
import { hooksOf } from "../protocol/manifest.ts";
import { onPath } from "../system/environment.ts";
import { exists, namesIn } from "../system/look.ts";
import { nativePath } from "../system/native_path.ts";
import { WINDOWS } from "../system/platform.ts";
import { print } from "../system/stdio.ts";
import { oneLine } from "../text/one_line.ts";
import { table } from "../text/table.ts";
import { commandMessages, type CommonOptions, type ExitCode, vaultFolder } from "./command.ts";
import { firstSnapshot } from "./first_snapshot.ts";

/** Where the vault that this product was first made for keeps its checker. */
const KNOWN_CHECKER = ".vault-tools/regelwerk-check/regelwerk_check.py";

/** Installs the hooks into a vault, or brings an install up to date. Nothing is written until all is known to fit. */
export async function install(options: CommonOptions & Choices & { dryRun?: boolean }): Promise<ExitCode> {
  const folder = vaultFolder(options);
  requireVault(folder, { named: options.vault !== undefined });
  const chosen = chooseSetup(folder, options);
  const language = options.language ?? suggestedLanguage(chosen.root);
  const messages = await commandMessages({ ...options, language });
  const problems = [...compiledProblems(chosen, messages), ...await versionProblems(chosen, messages)];
  if (problems.length > 0) throw new Error(problems.join("\n"));

  // The hooks that a project shares find `deno` on each machine's PATH.
  const needsRuntime = !chosen.compiled && (chosen.scope !== "project" || usesState(chosen));
  const runtime = needsRuntime ? lastingRuntime(chosen.realRoot) : { path: "", changes: [] };
  const setup = { ...chosen, runtime: runtime.path };
  const changes = [...runtime.changes, ...configChanges(setup.root, language), ...planInstall(setup, loadBundles())];

  if (usesState(setup) && !options.dryRun) makePrivateFolder(setup.state);
  const done = (options.dryRun ? previewChanges : applyChanges)(changes, setup.root, messages);
  print(
    [...describeSetup(setup, messages), "", ...done.length > 0 ? done : [messages.install.upToDate], ""].join("\n"),
  );
  if (setup.packs.includes("history") && !options.dryRun) await firstSnapshot(setup);
  print([...advice(setup, messages), options.dryRun ? messages.install.dryRun : messages.install.restart].join("\n"));
  return 0;
}

/** A folder that the user named and that holds other things keeps its mode. */
function makePrivateFolder(path: string): void {
  Deno.mkdirSync(path, { recursive: true, mode: 0o700 });
  if (!WINDOWS && namesIn(path).length === 0) Deno.chmodSync(path, 0o700);
}

function describeSetup(setup: Setup, messages: Messages): string[] {
  const say = messages.install;
  const rows = hooksOf(setup.packs).map((hook) => [hook.name, hook.pack, describeNeeds(hook.needs, messages)]);
  return [
    say.vaultLine(nativePath(setup.root), setup.scope, setup.agents),
    ...usesState(setup) ? [say.stateLine(nativePath(setup.state))] : [],
    ...setup.linkedFolders.map((folder) => say.linkedFolderLine(oneLine(nativePath(folder)))),
    "",
    ...table([say.columns, ...rows]),
  ];
}

function advice(setup: Setup, messages: Messages): string[] {
  const say = messages.install;
  const lines: string[] = [];
  if (hooksOf(setup.packs).some((hook) => hook.needs.programs)) lines.push(say.unconfined);
  if (setup.packs.includes("history") && setup.linkedFolders.length > 0) lines.push(say.linkedFoldersNotRecorded);
  if (setup.scope === "project" && !setup.compiled) lines.push(say.denoOnPath);
  if (!setup.checker && exists(`${setup.root}/${KNOWN_CHECKER}`)) {
    const python = !onPath("python") && onPath("python3") ? "python3" : "python";
    lines.push(say.ownChecker(`${python} ${KNOWN_CHECKER}`));
  }
  return lines;
}
