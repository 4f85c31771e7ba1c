// Splits a link's target, such as `My%20note.md#Heading`, into a decoded path and a fragment.

import type { Link } from "./scan_links.ts";

/** CommonMark §2.4: a backslash before punctuation stands for that character. */
const BACKSLASH_ESCAPE = /\\([^\w\s])/g;

/** Matches a whole run of escapes, because one character may take several bytes. */
const PERCENT_ESCAPES = /(?:%[\da-f]{2})+/gi;

/** What {@link splitTarget} needs of a link. */
export type WrittenTarget = Pick<Link, "target" | "style" | "subpath">;

/** A link's path, and its fragment: the headings or block id after `#`. An empty path means the linking note itself. */
export function splitTarget(link: WrittenTarget): { path: string; fragment: string[] } {
  const { target, style } = link;
  // A fast path for the most common kind of link.
  if (style === "wiki" && !target.includes("#")) return { path: target, fragment: [] };

  const written = writtenPath(link);
  // Obsidian: each further `#` starts a nested heading.
  const parts = target.slice(written.length).split("#").map((part) => readPart(part, style));
  // JSON Canvas: a card gives the whole path from the root.
  const path = style === "card" ? `/${written}` : readPart(written, style);
  return { path, fragment: parts.filter((part) => part !== "") };
}

/** The path of a link's target, not decoded. Obsidian: it ends at the first `#`. */
export function writtenPath({ target, style, subpath = "" }: WrittenTarget): string {
  const end = style === "card" ? target.length - subpath.length : target.indexOf("#");
  return end < 0 ? target : target.slice(0, end);
}

/** Obsidian decodes the destination of a Markdown link before it looks it up. A wikilink is taken as written. */
function readPart(part: string, style: Link["style"]): string {
  if (style !== "markdown") return part.trim();
  return decodePercentEscapes(part.replace(BACKSLASH_ESCAPE, "$1")).trim();
}

/** Decodes escapes such as `%20`. Invalid escapes stay as they are. */
export function decodePercentEscapes(text: string): string {
  return text.replace(PERCENT_ESCAPES, decodeRun);
}

function decodeRun(escapes: string): string {
  try {
    return decodeURIComponent(escapes);
  } catch {
    return escapes; // As in "100%ab.md", where the percent sign is meant literally.
  }
}
