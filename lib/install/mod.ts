// TODO
export { applyChanges, oneAtATime, previewChanges } from "./apply_changes.ts";
export { PARTS_FOLDER } from "./bundle_in_parts.ts";
export { bundlesOfHook, loadBundles, planCheckedConfig } from "./bundles.ts";
export { type Choices, chooseSetup, stateFolderOf } from "./choose_setup.ts";
export { claimState, dataFolder, statesOfPath, usualStateFolder, vaultId } from "./data_folder.ts";
export { describeNeeds, fitsFlags, grantFlags, permissionSets } from "./grants.ts";
export { grantFiles, grantOf, processesOfSetup, registrationRequest } from "./launches.ts";
export { installedFiles, planInstall, planUninstall } from "./plan.ts";
export {
  type Build,
  BUILD_FILE,
  compiledProblems,
  findObstacles,
  keepsRuntime,
  requireVault,
  runtimeProblems,
} from "./prerequisites.ts";
export { commandPath, planCommand, PROGRAM, PROGRAM_FLAGS, programFiles } from "./program.ts";
export { type Bundles, CHECKOUT } from "./run_bundler.ts";
export { lastingRuntime, type Setup, usesState } from "./setup.ts";
export { planConfig, suggestedLanguage, type VaultLayout } from "./starter_config.ts";
