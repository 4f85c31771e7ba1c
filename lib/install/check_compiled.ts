import project from "../../deno.json" with { type: "json" };
import { CHECKER, hooksOf } from "../protocol/manifest.ts";
import { currentText } from "../system/file_change.ts";
import { statOf } from "../system/files.ts";
import { pathKey } from "../system/paths.ts";
import { COMPILED_FOLDER, WINDOWS } from "./places.ts";
import type { Setup } from "./setup.ts";

/** What executables were compiled for. Their grants hold these paths for good. */
export interface Build {
  version: string;
  root: string;
  state: string;
}

/** The file beside the executables that holds their {@link Build}. */
export const BUILD_FILE = "build.json";

/** Why the executables in the vault do not fit a setup, if they do not. */
export function compiledProblem({ root, realRoot, state, packs }: Setup): string | undefined {
  const folder = `${root}/${COMPILED_FOLDER}`;
  const build: Partial<Build> = JSON.parse(currentText(`${folder}/${BUILD_FILE}`) ?? "{}");
  const missing = [...hooksOf(packs), CHECKER].filter(({ name }) =>
    !statOf(`${folder}/${name}${WINDOWS ? ".exe" : ""}`)
  );
  const hasState = hooksOf(packs).some(({ needs }) => needs.state);
  const cause = missing.length > 0
    ? `${COMPILED_FOLDER}/ lacks ${missing.map(({ name }) => name).join(", ")}`
    : ![root, realRoot].map(pathKey).includes(pathKey(build.root ?? ""))
    ? `the executables were compiled for the vault ${build.root}`
    : hasState && build.state !== state
    ? `the executables were compiled for --state ${build.state}`
    : build.version !== project.version && `the executables are of version ${build.version}`;
  return cause ? `${cause}. Run \`deno task compile --vault DIR --with ${packs.join(",")}\`` : undefined;
}
