import type { Anchors } from "../markdown/anchors.ts";
import { splitTarget, type WrittenTarget } from "../markdown/split_target.ts";
import { nearestName } from "../text/nearest_name.ts";
import { linkName } from "../vault/vault_path.ts";
import type { FileCache } from "./file_cache.ts";
import { memoize } from "./memoize.ts";

/** Finds the existing target that a link most likely means. `note` is the one that its path leads to, if any. */
type TargetHints = (link: WrittenTarget, note: string | undefined) => string | undefined;

/** Makes the search for hints among a vault's files and their anchors. Its tables are built when first needed. */
export function targetHints(files: readonly string[], notes: FileCache): TargetHints {
  let nearestFile: ((name: string) => string | undefined) | undefined;
  const nearestAnchorIn = memoize((note) => nearestName(anchorNames(notes.anchorsOf(note))));

  return (link, note) => {
    const { path, fragment } = splitTarget(link);
    if (!note) {
      nearestFile ??= memoize(nearestName(files.map(linkName)));
      return nearestFile(linkName(path));
    }
    const anchor = nearestAnchorIn(note)(fragment[fragment.length - 1]);
    return anchor && `${path}#${anchor}`;
  };
}

function anchorNames(anchors: Anchors | undefined): string[] {
  if (!anchors) return [];
  return [...anchors.headings.map((heading) => heading.text), ...anchors.blockIds.map((id) => `^${id}`)];
}
