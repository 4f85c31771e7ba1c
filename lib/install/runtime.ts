import { onPath } from "../system/environment.ts";
import type { FileChange } from "../system/file_change.ts";
import { statIfPresent } from "../system/look.ts";
import { pathBelow, resolvePath } from "../system/paths.ts";
import { executableName } from "../system/platform.ts";
import { realPath } from "../system/real_path.ts";
import { dataFolder } from "./data_folder.ts";

/** Folders that a package manager may empty at any time. */
const PACKAGE_CACHE = /\/(?:node_modules|_npx|\.npm|\.cache|npm-cache)\//i;

/** A Deno that will outlast this run and the folder `apartFrom`, and the copy that it takes if the running one won't. */
export function lastingRuntime(apartFrom: string): { path: string; changes: FileChange[] } {
  const lasts = (path: string) => !PACKAGE_CACHE.test(path) && pathBelow(apartFrom, path) === undefined;
  const running = realPath(resolvePath(Deno.cwd(), Deno.execPath()));
  if (lasts(running)) {
    // A package manager's link on PATH survives an upgrade; the versioned file behind it does not.
    const link = onPath("deno");
    return { path: link && lasts(link) && realPath(link) === running ? link : running, changes: [] };
  }

  const path = `${dataFolder()}/runtime/${Deno.version.deno}/${executableName("deno")}`;
  const isCopied = statIfPresent(path)?.size === Deno.statSync(running).size;
  return { path, changes: isCopied ? [] : [{ path, copyOf: running, executable: true }] };
}
