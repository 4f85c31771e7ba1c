import { detached } from "../markdown/detached.ts";
import type { Link } from "../markdown/scan_links.ts";
import type { DeadLink } from "./link_check.ts";
import type { LinkIndex, LinkInFile } from "./link_index.ts";

/** The dead links of all checked files, in their order. Each file is read once. */
export function checkLinks(index: LinkIndex): DeadLink[] {
  const suspects: LinkInFile[] = [];
  for (const file of index.sources()) {
    const parsed = index.read(file);
    if (!parsed) continue;

    index.remember(file, parsed);
    for (const link of parsed.links()) {
      // A fragment has to wait: the note that it points into may not have been read yet.
      const isSuspect = link.target.includes("#") || index.check(link, file) !== undefined;
      if (isSuspect) suspects.push({ link: detachedLink(link), file });
    }
  }
  return suspects.flatMap(({ link, file }) => index.check(link, file) ?? []);
}

function detachedLink(link: Link): Link {
  return { ...link, target: detached(link.target), shown: link.shown && detached(link.shown) };
}
