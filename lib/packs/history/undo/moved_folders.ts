import type { Difference } from "../../../changes/version.ts";
import { splitPath } from "../../../vault/vault_path.ts";

/** For each folder that steps remove because its files move, the new folder that they move to. */
export function movedFolders(steps: Difference[]): Map<string, string> {
  const removed = new Set(steps.filter((step) => step.before?.type === "folder").map((step) => step.path));
  const added = new Set(steps.filter((step) => step.after?.type === "folder").map((step) => step.path));
  const targets = new Map<string, string>();
  for (const { path, movedFrom = "" } of steps) {
    let source = splitPath(movedFrom);
    let target = splitPath(path);
    while (source.name === target.name && removed.has(source.folder) && added.has(target.folder)) {
      targets.set(source.folder, target.folder);
      source = splitPath(source.folder);
      target = splitPath(target.folder);
    }
  }
  return targets;
}
