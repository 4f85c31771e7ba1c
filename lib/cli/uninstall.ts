import { REGISTRARS } from "../agents/registrars.ts";
import { CONFIG_FILE } from "../config/config_file.ts";
import { applyChanges, previewChanges } from "../install/apply_changes.ts";
import { PARTS_FOLDER } from "../install/bundle_in_parts.ts";
import { loadBundles } from "../install/bundles.ts";
import { chooseSetup } from "../install/choose_setup.ts";
import { oneAtATime } from "../install/one_at_a_time.ts";
import { planInstall, planUninstall } from "../install/plan.ts";
import { requireVault } from "../install/prerequisites.ts";
import { commandPath } from "../install/program.ts";
import type { Setup } from "../install/setup.ts";
import type { Messages } from "../messages/en.ts";
import type { AgentName } from "../protocol/adapter.ts";
import { SCRIPT_NAMES } from "../protocol/processes.ts";
import { exists, namesIn, statIfPresent } from "../system/look.ts";
import { nativePath } from "../system/native_path.ts";
import { print } from "../system/stdio.ts";
import { COMPILED_FOLDER, HOOKS_FOLDER, RECORD_FILE, VAULT_BACKUPS } from "../vault/own_paths.ts";
import { commandMessages, type CommonOptions, type ExitCode, installFolder } from "./command.ts";

type UninstallOptions = CommonOptions & { dryRun?: boolean; agent?: AgentName };

/** Removes what install added, and keeps what the user wrote or stored. With `agent`, the other agents keep the hooks. */
export function uninstall(options: UninstallOptions): Promise<ExitCode> {
  return options.dryRun ? uninstallNow(options) : oneAtATime(() => uninstallNow(options));
}

async function uninstallNow(options: UninstallOptions): Promise<ExitCode> {
  const folder = installFolder(options);
  requireVault(folder, { named: options.vault !== undefined });
  const messages = await commandMessages(options);
  const setup = await chooseSetup(folder);

  const agents = options.agent ? setup.agents.filter((agent) => agent !== options.agent) : [];
  const staysInstalled = agents.length > 0 && exists(`${setup.root}/${RECORD_FILE}`);
  const changes = staysInstalled ? planInstall({ ...setup, agents }, loadBundles()) : planUninstall(setup);
  const done = (options.dryRun ? previewChanges : applyChanges)(changes, setup.root, messages);
  if (!options.dryRun) removeEmptyFolders(setup);

  print([...done.length > 0 ? done : [messages.install.nothingInstalled], ...describeKept(setup, messages)].join("\n"));
  return 0;
}

function removeEmptyFolders(setup: Setup): void {
  const parts = `${HOOKS_FOLDER}/${PARTS_FOLDER}`;
  const inVault = [
    ...SCRIPT_NAMES.map((script) => `${parts}/${script}`),
    parts,
    HOOKS_FOLDER,
    ...Object.values(REGISTRARS).flatMap((registrar) => registrar.folders),
  ];
  for (const path of [...inVault.map((folder) => `${setup.root}/${folder}`), setup.state]) {
    if (statIfPresent(path)?.isDirectory && namesIn(path).length === 0) Deno.removeSync(path);
  }
}

function describeKept({ root, state }: Setup, messages: Messages): string[] {
  const say = messages.install;
  const candidates = [
    { path: `${root}/${CONFIG_FILE}`, describe: say.keptConfig },
    { path: state, describe: say.keptState },
    { path: `${root}/${VAULT_BACKUPS}`, describe: say.keptBackups },
    { path: commandPath(), describe: say.keptCommand },
    { path: `${root}/${COMPILED_FOLDER}`, describe: say.keptExecutables },
  ];
  return candidates.filter(({ path }) => exists(path)).map(({ path, describe }) => describe(nativePath(path)));
}
