import project from "../../deno.json" with { type: "json" };
import type { Messages } from "../messages/en.ts";
import { CHECKER, hooksOf } from "../protocol/manifest.ts";
import { currentText } from "../system/file_change.ts";
import { exists } from "../system/look.ts";
import { pathKey } from "../system/paths.ts";
import { executableName } from "../system/platform.ts";
import { COMPILED_FOLDER } from "../vault/own_paths.ts";
import { type Setup, usesState } from "./setup.ts";

/** What executables were compiled for. Their grants hold these paths for good. */
export interface Build {
  version: string;
  root: string;
  state: string;
}

/** The file beside the executables that holds their {@link Build}. */
export const BUILD_FILE = "build.json";

/** Why a setup's executables do not fit it, with the remedy. Nothing if they do, or if it has scripts. */
export function compiledProblems(setup: Setup, messages: Messages): string[] {
  const cause = setup.compiled ? misfitOf(setup, messages) : undefined;
  return cause ? [messages.install.compiled.remedy(cause, setup.packs)] : [];
}

function misfitOf(setup: Setup, messages: Messages): string | undefined {
  const say = messages.install.compiled;
  const folder = `${setup.root}/${COMPILED_FOLDER}`;
  const names = [...hooksOf(setup.packs), CHECKER].map((hook) => hook.name);
  const missing = names.filter((name) => !exists(`${folder}/${executableName(name)}`));
  if (missing.length > 0) return say.lacks(COMPILED_FOLDER, missing);

  const text = currentText(`${folder}/${BUILD_FILE}`);
  if (text === undefined) return say.lacks(COMPILED_FOLDER, [BUILD_FILE]);
  const build: Build = JSON.parse(text);
  if (![setup.root, setup.realRoot].map(pathKey).includes(pathKey(build.root))) return say.otherVault(build.root);
  if (usesState(setup) && build.state !== setup.state) return say.otherState(build.state);
  return build.version === project.version ? undefined : say.otherVersion(build.version);
}
