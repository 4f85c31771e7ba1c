import { detached } from "../markdown/detached.ts";
import type { Link } from "../markdown/scan_links.ts";
import type { DeadLink, LinkIndex } from "./link_index.ts";

/** The dead links of the given notes, in their order. Each note is read once. */
export function checkLinks(index: LinkIndex, notes: readonly string[]): DeadLink[] {
  const open: [Link, string][] = [];
  for (const path of notes) {
    const note = index.read(path);
    if (!note) continue;
    index.remember(path, note);
    for (const link of index.linksOf(note)) {
      // A fragment has to wait: the note that it points into may not have been read yet.
      if (link.target.includes("#") || index.check(link, path)) {
        open.push([{ ...link, target: detached(link.target) }, path]);
      }
    }
  }
  return open.flatMap(([link, path]) => index.check(link, path) ?? []);
}
