import { detached } from "../markdown/detached.ts";
import type { Link } from "../markdown/scan_links.ts";
import type { DeadLink, LinkIndex } from "./link_index.ts";

/** The dead links of the given notes, in their order. Each note is read once. */
export function checkLinks(index: LinkIndex, notes: readonly string[]): DeadLink[] {
  const suspects: { link: Link; file: string }[] = [];
  for (const file of notes) {
    const note = index.read(file);
    if (!note) continue;

    index.remember(file, note);
    for (const link of index.linksOf(note)) {
      // A fragment has to wait: the note that it points into may not have been read yet.
      const isSuspect = link.target.includes("#") || index.check(link, file) !== undefined;
      if (isSuspect) suspects.push({ link: { ...link, target: detached(link.target) }, file });
    }
  }
  return suspects.flatMap(({ link, file }) => index.check(link, file) ?? []);
}
