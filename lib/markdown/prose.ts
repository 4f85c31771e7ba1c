// Tells a note's prose, where Obsidian looks for tags and links, from its code, HTML and math. Also finds the `%%`
// comments in the prose.
import { applySplices } from "../text/mod.ts";
import type { Block } from "./containers.ts";
import type { Note } from "./parse_note.ts";
import { scanBlocks } from "./scan_blocks.ts";
import { scanSpans } from "./scan_spans.ts";
import { matchEnd } from "./scanning.ts";

/**
 * Replaces code, HTML and math. It is not a blank, so that no tag starts after it and no line seems to end before it.
 */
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

/** The prose blocks that contain `hint`, a text or a global pattern. Skipping the rest keeps vault-wide runs fast. */
export function blocksWith(note: Note, hint: RegExp | string): Block[] {
  const found: Block[] = [];

  // Search the whole note rather than each block: one hit rules out all the blocks before it.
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
  // Use the match's last character, since asking where it starts would allocate a result.
  return matchEnd(hint, text, from) - 1;
}

/** Drops the things, such as links or headings, that start inside a comment. They must be in the order of the text. */
export function outsideComments<T>(note: Note, things: T[], offsetOf: (thing: T) => number): T[] {
  const comments = things.length > 0 ? commentRanges(note) : [];
  let next = 0;
  return things.filter((thing) => {
    const offset = offsetOf(thing);
    while (next < comments.length && comments[next][1] < offset) next++;
    return next === comments.length || offset < comments[next][0];
  });
}

/** A `%%` and, if the same line has a second `%%`, everything up to and including that. */
const MARK_OR_COMMENT = /%%(?:(.*?)%%)?/g;
const ONLY_BLANKS_AND_QUOTE_MARKERS = /^[\s>]*$/;

/**
 * The ranges of Obsidian's `%% … %%` comments. A comment can span lines only if its `%%` starts a line. If such a
 * comment is never closed, it runs to the end of the note.
 */
export function commentRanges(note: Note): [start: number, end: number][] {
  const ranges: [start: number, end: number][] = [];
  let openedAt: number | undefined;

  for (const block of blocksWith(note, "%%")) {
    const prose = proseOf(note, block);

    MARK_OR_COMMENT.lastIndex = 0;
    for (let match = MARK_OR_COMMENT.exec(prose); match; match = MARK_OR_COMMENT.exec(prose)) {
      const offset = block.start + match.index;
      const closesInItsLine = match[1] !== undefined;

      if (openedAt !== undefined) {
        ranges.push([openedAt, offset]);
        openedAt = undefined;
        // Only the first `%%` closes the comment. A second `%%` in the match may open the next comment.
        MARK_OR_COMMENT.lastIndex = match.index + "%%".length;
      } else if (closesInItsLine) {
        ranges.push([offset, offset + match[0].length]);
      } else if (startsItsLine(prose, match.index)) {
        openedAt = offset;
      }
    }
  }

  if (openedAt !== undefined) ranges.push([openedAt, note.text.length]);
  return ranges;
}

function startsItsLine(prose: string, offset: number): boolean {
  const lineStart = prose.lastIndexOf("\n", offset) + 1;
  return ONLY_BLANKS_AND_QUOTE_MARKERS.test(prose.slice(lineStart, offset));
}

const BYTE_ORDER_MARK = "\uFEFF";

/** Replaces fenced code, indented code and code spans with blanks. Every line and column stays where it was. */
export function stripCode(text: string): string {
  const blanks = findCode(text).map(({ start, end }) => ({ start, end, text: blankOut(text.slice(start, end)) }));
  return applySplices(text, blanks);
}

function findCode(source: string): { start: number; end: number }[] {
  // The scanner knows only LF. A blank in place of the CR of a CRLF keeps every offset.
  const text = source.replaceAll("\r\n", " \n").replaceAll("\r", "\n");
  const from = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;

  const code: { start: number; end: number }[] = [];
  for (const { kind, start, end } of scanBlocks(text, from)) {
    // CommonMark §4.6: an HTML block is raw, so its backticks make no code.
    if (kind === "html") continue;
    if (kind === "code") {
      code.push({ start, end });
      continue;
    }
    for (const span of scanSpans(text.slice(start, end))) {
      if (span.kind === "code") code.push({ start: start + span.start, end: start + span.end });
    }
  }
  return code;
}

function blankOut(code: string): string {
  return code.replace(/[^\r\n]+/g, (line) => " ".repeat(line.length));
}
