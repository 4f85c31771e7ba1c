import { flawInLinks, flawOnWindows, isAttachment, isNote, splitPath, withFolders } from "../../vault/mod.ts";
import type { CheckContext, Fault } from "./fault.ts";

/** Brackets at the start of a name do no harm: Obsidian resolves `[[[Draft] Plan]]`. */
const LEADING_BRACKETS = /^\[[^[\]#^|]+\](?=[^.])/;

/**
 * Finds file and folder names that break links or that Windows forbids. A folder is reported once, not for each file.
 */
export function checkNames(files: string[], { say }: CheckContext): Fault[] {
  // Nobody links to code, such as `pages/[id].tsx`.
  const linkable = withFolders(files.filter((path) => isNote(path) || isAttachment(path)));

  const faults: Fault[] = [];
  for (const path of withFolders(files)) {
    const { name } = splitPath(path);
    const flaw = flawOnWindows(name) ??
      (linkable.has(path) ? flawInLinks(name.replace(LEADING_BRACKETS, "")) : undefined);
    if (flaw) faults.push({ file: path, message: flaw(say), subject: name });
  }
  return faults;
}

/**
 * Finds paths such as `Plan.md` and `plan.md`. Windows and macOS treat them as one, so a sync merges them or drops one.
 */
export function checkLetterCase(files: string[], { say }: CheckContext): Fault[] {
  const faults: Fault[] = [];
  for (const [key, [first, ...others]] of Map.groupBy(withFolders(files), (path) => path.normalize().toLowerCase())) {
    for (const path of others) faults.push({ file: path, message: say.sameButForCase(first), subject: key });
  }
  return faults;
}
