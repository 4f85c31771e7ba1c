// What the new text of a file has done to its links, and to what links can point to.
import { parseFile } from "../links/parse_file.ts";
import type { Anchors } from "../markdown/anchors.ts";
import { headingKey } from "../markdown/match_anchors.ts";
import type { Note } from "../markdown/parse_note.ts";
import type { Link } from "../markdown/scan_links.ts";
import { look } from "../system/look.ts";
import type { ChangedText } from "./read_changes.ts";

/** How a file's links and anchors differ from before. */
export interface TextComparison {
  added: Link[];
  /** The links that it no longer has. */
  dropped: Link[];
  /** The anchors that it had, if it has lost any. */
  oldAnchors?: Anchors;
}

/** Compares two texts of a file. One that does not parse now is for the file checks to tell of. */
export function compareTexts(text: ChangedText, linksOf: (note: Note) => Link[]): TextComparison {
  const now = look(() => parseFile(text.path, text.now, linksOf));
  if (now.kind !== "found") return { added: [], dropped: [] };
  const before = look(() => parseFile(text.path, text.before, linksOf));
  if (before.kind !== "found") return { added: now.value.links(), dropped: [] };

  const anchors = before.value.anchors();
  const oldAnchors = losesAnchors(anchors, now.value.anchors()) ? anchors : undefined;
  return { ...compareLinks(before.value.links(), now.value.links(), text), oldAnchors };
}

/** Among equal links, those in changed lines count as the added ones. */
function compareLinks(before: Link[], now: Link[], text: ChangedText): Pick<TextComparison, "added" | "dropped"> {
  const oldLines = new Set(text.before.split(/\r\n?|\n/));
  const isNewLine = text.now.split(/\r\n?|\n/).map((line) => !oldLines.has(line));
  const oldLinesFirst = now.toSorted((a, b) => Number(isNewLine[a.line - 1]) - Number(isNewLine[b.line - 1]));

  const unmatched = Map.groupBy(before, (link) => link.target);
  const added = new Set<Link>();
  for (const link of oldLinesFirst) {
    const twin = unmatched.get(link.target)?.pop();
    if (!twin) added.add(link);
  }
  return { added: now.filter((link) => added.has(link)), dropped: [...unmatched.values()].flat() };
}

/** Whether a block id is gone, or the old headings no longer all stand in their order and at their levels. */
function losesAnchors(before: Anchors, after: Anchors): boolean {
  let kept = 0;
  for (const heading of after.headings) {
    const next = before.headings[kept];
    if (next?.level === heading.level && headingKey(next.text) === headingKey(heading.text)) kept++;
  }
  const ids = new Set(after.blockIds);
  return kept < before.headings.length || before.blockIds.some((id) => !ids.has(id));
}
