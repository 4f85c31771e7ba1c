import { type Block, scanBlocks } from "./scan_blocks.ts";
import { scanSpans } from "./scan_spans.ts";
import { type NoteText, splitNote } from "./split_note.ts";

/** A note, parsed once, for the modules that draw tags, links and anchors from it. */
export interface Note extends NoteText {
  blocks: Block[];
}

/** Stands in for code, HTML and math. It is no blank, so that it neither starts a tag nor ends a line. */
export const HIDDEN = "\x01";

const MAY_HIDE = /[`<$]/;

/** Parses a note's frontmatter fence and block structure. */
export function parseNote(source: string): Note {
  const { text, yaml, bodyStart } = splitNote(source);
  return { text, yaml, bodyStart, blocks: scanBlocks(text, bodyStart, { obsidian: true }) };
}

/** Whether Obsidian looks for tags and links in such a block. */
function isProse({ kind }: Block): boolean {
  return kind === "paragraph" || kind === "heading" || kind === "row";
}

/** The text of a prose block, with {@link HIDDEN} in place of each character of inline code, HTML and math. */
export function proseOf(note: Note, block: Block): string {
  const text = note.text.slice(block.start, block.end);
  if (!MAY_HIDE.test(text)) return text;
  let prose = "";
  let done = 0;
  for (const { start, end } of scanSpans(text, { math: true })) {
    prose += text.slice(done, start) + HIDDEN.repeat(end - start);
    done = end;
  }
  return prose + text.slice(done);
}

/** A copy of a piece of a note. A plain slice would keep the whole note in memory. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}

/** The prose blocks that hold `hint`, a text or a global pattern. Looking only at those keeps whole-vault runs quick. */
export function blocksWith(note: Note, hint: RegExp | string): Block[] {
  const found: Block[] = [];
  let next = -1;
  for (const block of note.blocks) {
    if (next > block.end || !isProse(block)) continue;
    if (next <= block.start) {
      if (typeof hint === "string") next = note.text.indexOf(hint, block.start) + 1;
      else {
        hint.lastIndex = block.start;
        next = hint.test(note.text) ? hint.lastIndex : 0;
      }
      if (next === 0) break;
    }
    if (next <= block.end) found.push(block);
  }
  return found;
}

/** Gives the line, from 1, of offsets that are asked for in rising order. */
export function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let next = text.indexOf("\n");
  return (offset) => {
    for (; next >= 0 && next < offset; next = text.indexOf("\n", next + 1)) line++;
    return line;
  };
}
