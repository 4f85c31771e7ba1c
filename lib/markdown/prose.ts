// The parts of a note in which Obsidian looks for tags and links: all but code, HTML and math.
import type { Block } from "./block_scan.ts";
import { matchEnd } from "./match_end.ts";
import type { Note } from "./parse_note.ts";
import { scanSpans } from "./scan_spans.ts";

/** Stands in for code, HTML and math. It is no blank, so that it neither starts a tag nor ends a line. */
export const HIDDEN = "\x01";

const MAY_OPEN_SPAN = /[`<$]/;

/** The text of a prose block, with {@link HIDDEN} in place of each character of inline code, HTML and math. */
export function proseOf(note: Note, block: Block): string {
  const text = note.text.slice(block.start, block.end);
  if (!MAY_OPEN_SPAN.test(text)) return text;

  let prose = "";
  let copiedTo = 0;
  for (const { start, end } of scanSpans(text, { math: true })) {
    prose += text.slice(copiedTo, start) + HIDDEN.repeat(end - start);
    copiedTo = end;
  }
  return prose + text.slice(copiedTo);
}

/** The prose blocks that hold `hint`, a text or a global pattern. Looking only at those keeps vault-wide runs fast. */
export function blocksWith(note: Note, hint: RegExp | string): Block[] {
  const found: Block[] = [];

  // One search runs ahead through the whole note, and serves all blocks up to its hit.
  let hit = -1;
  for (const block of note.blocks) {
    if (hit >= block.end || !isProse(block)) continue;

    if (hit < block.start) {
      hit = findHint(note.text, hint, block.start);
      if (hit < 0) break;
    }
    if (hit < block.end) found.push(block);
  }
  return found;
}

/** Obsidian: tags and links count in headings and table cells too. */
function isProse(block: Block): boolean {
  return block.kind === "paragraph" || block.kind === "heading" || block.kind === "row";
}

/** An offset within the next occurrence of `hint`, or a negative number if there is none. */
function findHint(text: string, hint: RegExp | string, from: number): number {
  if (typeof hint === "string") return text.indexOf(hint, from);
  // The last character, since asking where a match starts would allocate a result.
  return matchEnd(hint, text, from) - 1;
}
