import { loadBundles } from "../install/bundles.ts";
import { carryOut } from "../install/carry_out.ts";
import { chooseSetup } from "../install/choose_setup.ts";
import { BACKUPS, COMPILED_FOLDER } from "../install/places.ts";
import { ownFiles, settingsChanges } from "../install/plan.ts";
import { requireVault } from "../install/prerequisites.ts";
import { RECORD_FILE, type Setup } from "../install/setup.ts";
import { ifPresent, statOf } from "../system/files.ts";
import { CONFIG_FILE, HOOKS_FOLDER, nativePath } from "../system/paths.ts";
import { print } from "../system/stdio.ts";
import { type CommonOptions, type ExitCode, vaultFolder } from "./command.ts";

/** Removes what install added, and keeps what the user wrote or stored. */
export function uninstall(options: CommonOptions & { dryRun?: boolean; agent?: string }): ExitCode {
  const folder = vaultFolder(options);
  requireVault(folder, { named: options.vault !== undefined });
  const installed = chooseSetup(folder);
  const setup: Setup = {
    ...installed,
    agents: installed.agents.filter((agent) => options.agent && agent !== options.agent),
  };
  const { root, state } = setup;
  const stays = setup.agents.length > 0 && statOf(`${root}/${RECORD_FILE}`);
  const files = stays
    ? ownFiles(setup, loadBundles())
    : ownFiles({ ...setup, agents: [], packs: [] }, {}).map(({ path }) => ({ path }));
  const changes = [...settingsChanges(stays ? setup : { ...setup, agents: [] }), ...files];
  const done = carryOut(changes, root, options);
  if (!options.dryRun) {
    for (const path of [`${root}/${HOOKS_FOLDER}`, `${root}/.claude`, `${root}/.pi/extensions`, `${root}/.pi`, state]) {
      if (ifPresent(() => [...Deno.readDirSync(path)])?.length === 0) Deno.removeSync(path);
    }
  }
  const kept = {
    "your config": `${root}/${CONFIG_FILE}`,
    "stored memory and state (`install --state` takes it up again)": state,
    "backups": `${root}/.claude/${BACKUPS}`,
    "compiled executables": `${root}/${COMPILED_FOLDER}`,
  };
  print([
    ...done.length > 0 ? done : ["Nothing is installed."],
    ...Object.entries(kept).filter(([, path]) => statOf(path)).map(([what, path]) =>
      `Kept ${what}: ${nativePath(path)}`
    ),
  ].join("\n"));
  return 0;
}
