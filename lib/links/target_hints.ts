import type { Anchors } from "../markdown/anchors.ts";
import type { Link } from "../markdown/scan_links.ts";
import { splitTarget } from "../markdown/split_target.ts";
import { nearestName } from "../text/nearest_name.ts";
import { isNote } from "../vault/vault_path.ts";
import { memoize } from "./memoize.ts";
import type { NoteCache } from "./note_cache.ts";

/** Finds the existing target that a link most likely means. `note` is the one that its path leads to, if any. */
type TargetHints = (link: Pick<Link, "target" | "style">, note: string | undefined) => string | undefined;

/** Makes the search for hints among a vault's files and their anchors. Its tables are built when first needed. */
export function targetHints(files: readonly string[], notes: NoteCache): TargetHints {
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

/** A file's name as a link gives it: without its folder and, for a note, without its extension. */
function linkName(path: string): string {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return isNote(name) ? name.slice(0, -".md".length) : name;
}

function anchorNames(anchors: Anchors | undefined): string[] {
  if (!anchors) return [];
  return [...anchors.headings.map((heading) => heading.text), ...anchors.blockIds.map((id) => `^${id}`)];
}
