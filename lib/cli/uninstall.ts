import { carryOut } from "../install/carry_out.ts";
import { chooseSetup } from "../install/choose_setup.ts";
import { BACKUPS, COMPILED_FOLDER } from "../install/places.ts";
import { ownFiles, settingsChanges } from "../install/plan.ts";
import { requireVault } from "../install/prerequisites.ts";
import type { Setup } from "../install/setup.ts";
import { print } from "../protocol/stdio.ts";
import { ifPresent, statOf } from "../vault/files.ts";
import { CONFIG_FILE, HOOKS_FOLDER, nativePath } from "../vault/paths.ts";
import { type CommonOptions, type ExitCode, vaultFolder } from "./command.ts";

/** Removes what install added, and keeps what the user wrote or stored. */
export function uninstall(options: CommonOptions & { dryRun?: boolean }): ExitCode {
  const folder = vaultFolder(options);
  requireVault(folder, { named: options.vault !== undefined });
  const setup: Setup = { ...chooseSetup(folder), agents: [] };
  const { root, state } = setup;
  const changes = [...settingsChanges(setup), ...ownFiles(setup, {}).map(({ path }) => ({ path }))];
  const done = carryOut(changes, root, options);
  if (!options.dryRun) {
    for (const path of [`${root}/${HOOKS_FOLDER}`, `${root}/.claude`, state]) {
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
