// Compares what is installed with what this version would install. It runs nothing.
import { REGISTRARS } from "../agents/registrars.ts";
import { compiledProblems } from "../install/check_compiled.ts";
import { grantFiles, registrationRequest } from "../install/launches.ts";
import { installedFiles } from "../install/plan.ts";
import type { Bundles } from "../install/run_bundler.ts";
import type { Setup } from "../install/setup.ts";
import type { Messages } from "../messages/en.ts";
import { AGENT_NAMES, type AgentName } from "../protocol/adapter.ts";
import { parseHookOptions } from "../protocol/hook_options.ts";
import type { RegisteredHook } from "../protocol/registrar.ts";
import { currentText, type FileChange, isPending, isRemoval } from "../system/file_change.ts";
import { exists } from "../system/look.ts";
import { displayPath } from "../system/native_path.ts";
import { resolvePath } from "../system/paths.ts";
import { realPath } from "../system/real_path.ts";
import { RECORD_FILE } from "../vault/own_paths.ts";

/** A hook that an agent would start. */
export type HookOfAgent = RegisteredHook & { agent: AgentName };

/** Our hooks as they are registered, and what is wrong with the install, each with its remedy. */
export function inspectInstall(
  setup: Setup,
  bundles: Bundles,
  messages: Messages,
): { registered: HookOfAgent[]; problems: string[] } {
  const say = messages.doctor;
  const inspections = AGENT_NAMES.map((agent) => ({
    agent,
    ...REGISTRARS[agent].inspect(registrationRequest(agent, setup, bundles), messages),
  }));
  const registered = inspections.flatMap(({ agent, registered }) => registered.map((hook) => ({ ...hook, agent })));
  const problems = inspections.flatMap((inspection) => inspection.problems);

  if (!exists(`${setup.root}/${RECORD_FILE}`)) {
    const problem = registered.length > 0 ? say.fileMissing(RECORD_FILE) : say.notInstalled;
    return { registered, problems: [...problems, say.mendByInstall(problem)] };
  }
  const oldRoot = setup.movedFrom ?? registered.map((hook) => otherVaultOf(hook, setup)).find(Boolean);
  if (oldRoot) return { registered: [], problems: [...problems, say.mendByInstall(say.moved(oldRoot))] };

  const staleFiles = [
    ...installedFiles(setup, bundles).filter(isPending),
    ...inspections.flatMap((inspection) => inspection.staleFiles),
  ];
  const mendable = new Set([
    ...staleFiles.map((file) => describeStaleFile(file, setup, messages)),
    ...inspections.flatMap((inspection) => inspection.mismatches),
  ]);
  problems.push(...compiledProblems(setup, messages), ...[...mendable].map(say.mendByInstall));
  return { registered, problems };
}

/** The vault that a hook is registered for, if that is not the one at hand. */
function otherVaultOf(hook: HookOfAgent, setup: Setup): string | undefined {
  const { vault } = parseHookOptions(hook.args);
  if (!vault || vault === REGISTRARS[hook.agent].projectPlaceholder) return undefined;
  return realPath(resolvePath(setup.root, vault)) === setup.realRoot ? undefined : vault;
}

function describeStaleFile(file: FileChange, setup: Setup, messages: Messages): string {
  const say = messages.doctor;
  const path = displayPath(setup.root, file.path);
  if (file.shownAs) return say.fileDiffers(displayPath(setup.root, file.shownAs));
  if (isRemoval(file)) return say.fileLeftOver(path);
  if (!exists(file.path)) return say.fileMissing(path);
  if (currentText(file.path) === file.text) return say.fileNotExecutable(path);
  const holdsGrants = grantFiles(setup).some((grants) => grants.path === file.path);
  return holdsGrants ? say.grantsDiffer(path) : say.fileDiffers(path);
}
