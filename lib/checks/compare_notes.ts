// What a new text of a note has done to its links, and to what links can point to.
import type { Anchors } from "../markdown/anchors.ts";
import { readLinks } from "../markdown/links.ts";
import { headingKey } from "../markdown/match_anchors.ts";
import type { Note } from "../markdown/parse_note.ts";
import type { Link } from "../markdown/scan_links.ts";

/** The offsets of the links that a note has more of than before. Among equal ones, those in changed lines. */
export function addedLinks(before: Note, after: Note): Set<number> {
  const unmatched = new Map<string, number>();
  for (const { target } of readLinks(before)) unmatched.set(target, (unmatched.get(target) ?? 0) + 1);

  const oldLines = new Set(before.text.split("\n"));
  const lines = after.text.split("\n");
  const isInNewLine = (link: Link) => !oldLines.has(lines[link.line - 1]);
  const oldLinesFirst = readLinks(after).sort((a, b) => Number(isInNewLine(a)) - Number(isInNewLine(b)));

  const added = new Set<number>();
  for (const { target, offset } of oldLinesFirst) {
    const count = unmatched.get(target) ?? 0;
    if (count === 0) added.add(offset);
    else unmatched.set(target, count - 1);
  }
  return added;
}

/** Whether a block id is gone, or the old headings no longer all stand in their order and at their levels. */
export function losesAnchors(before: Anchors, after: Anchors): boolean {
  let kept = 0;
  for (const heading of after.headings) {
    const next = before.headings[kept];
    if (next?.level === heading.level && headingKey(next.text) === headingKey(heading.text)) kept++;
  }
  const ids = new Set(after.blockIds);
  return kept < before.headings.length || before.blockIds.some((id) => !ids.has(id));
}
