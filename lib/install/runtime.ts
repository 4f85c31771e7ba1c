import type { Change } from "../system/file_change.ts";
import { statOf } from "../system/files.ts";
import { pathBelow, resolvePath } from "../system/paths.ts";
import { dataFolder, onPath, realPath, WINDOWS } from "./places.ts";

/** A Deno that will outlast this run, and the copy that it takes if the running one lies in a package cache. */
export function lastingRuntime(root?: string): { path: string; changes: Change[] } {
  const running = realPath(resolvePath(Deno.cwd(), Deno.execPath()));
  const passing = (path: string) =>
    /\/(?:node_modules|_npx|\.npm|\.cache|npm-cache)\//i.test(path) || (root && pathBelow(root, path) !== undefined);
  if (!passing(running)) {
    // A package manager's link on PATH survives an upgrade; the versioned file behind it does not.
    const linked = onPath("deno");
    return { path: linked && !passing(linked) && realPath(linked) === running ? linked : running, changes: [] };
  }
  const path = `${dataFolder()}/runtime/${Deno.version.deno}/deno${WINDOWS ? ".exe" : ""}`;
  const copied = statOf(path)?.size === Deno.statSync(running).size;
  return { path, changes: copied ? [] : [{ path, copyOf: running, executable: true }] };
}
