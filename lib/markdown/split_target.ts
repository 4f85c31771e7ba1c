import type { Link } from "./scan_links.ts";

/** CommonMark §2.4: a backslash before punctuation stands for that character. */
const BACKSLASH_ESCAPE = /\\([^\w\s])/g;

/** A whole run, because one character may take several bytes. */
const PERCENT_ESCAPES = /(?:%[\da-f]{2})+/gi;

/** A link's file and the headings or block id after it, decoded. An empty path is the linking note itself. */
export function splitTarget({ target, style }: Pick<Link, "target" | "style">): { path: string; fragment: string[] } {
  // Most links are such, and need no further work.
  if (style === "wiki" && !target.includes("#")) return { path: target, fragment: [] };

  // Obsidian: the path ends at the first `#`, and each further one starts a nested heading.
  const parts = target.split("#");
  const fragment: string[] = [];
  for (let index = 1; index < parts.length; index++) {
    const part = readPart(parts[index], style);
    if (part !== "") fragment.push(part);
  }
  return { path: readPart(parts[0], style), fragment };
}

/** Obsidian decodes the destination of a Markdown link before it looks it up. A wikilink is taken as written. */
function readPart(part: string, style: Link["style"]): string {
  if (style === "wiki") return part.trim();
  return part.replace(BACKSLASH_ESCAPE, "$1").replace(PERCENT_ESCAPES, decodePercentEscapes).trim();
}

function decodePercentEscapes(escapes: string): string {
  try {
    return decodeURIComponent(escapes);
  } catch {
    return escapes; // As in "100%ab.md", where the percent sign is meant literally.
  }
}
