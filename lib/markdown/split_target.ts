import type { Link } from "./scan_links.ts";

/** CommonMark §2.4: a backslash before punctuation stands for that character. */
const BACKSLASH_ESCAPE = /\\([^\w\s])/g;

/** A whole run, because one character may take several bytes. */
const PERCENT_ESCAPES = /(?:%[\da-f]{2})+/gi;

/** What {@link splitTarget} needs of a link. */
export type WrittenTarget = Pick<Link, "target" | "style" | "subpath">;

/** A link's file and the headings or block id after it, decoded. An empty path is the linking note itself. */
export function splitTarget(link: WrittenTarget): { path: string; fragment: string[] } {
  const { target, style } = link;
  // Most links are such, and need no further work.
  if (style === "wiki" && !target.includes("#")) return { path: target, fragment: [] };

  const written = writtenPath(link);
  // Obsidian: each further `#` starts a nested heading.
  const parts = target.slice(written.length).split("#").map((part) => readPart(part, style));
  // JSON Canvas: a card gives the whole path from the root.
  const path = style === "card" ? `/${written}` : readPart(written, style);
  return { path, fragment: parts.filter((part) => part !== "") };
}

/** A link's target up to its heading or block. Obsidian: that starts at the first `#`. */
export function writtenPath({ target, style, subpath = "" }: WrittenTarget): string {
  const end = style === "card" ? target.length - subpath.length : target.indexOf("#");
  return end < 0 ? target : target.slice(0, end);
}

/** Obsidian decodes the destination of a Markdown link before it looks it up. A wikilink is taken as written. */
function readPart(part: string, style: Link["style"]): string {
  if (style !== "markdown") return part.trim();
  return decodePercentEscapes(part.replace(BACKSLASH_ESCAPE, "$1")).trim();
}

/** A text with each character for its percent-encoding. */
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
