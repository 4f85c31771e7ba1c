// The state of the block scanner, and the moves within a line that all of its rules share.
import { matchEnd } from "./match_end.ts";

/** A leaf block: from its first character to the end of its last line, container prefixes in between included. */
export interface Block {
  kind: "paragraph" | "heading" | "row" | "code" | "html" | "math";
  start: number;
  end: number;
  /** 1 to 6 for a heading, else 0. */
  level: number;
  /** It stands in a quote, a list item or a footnote. */
  isNested: boolean;
}

/** One pass over a text. The rules change it in place, so that a line costs no allocation. */
export interface BlockScan {
  text: string;
  /** Whether table rows, footnotes and `$$` blocks are known. */
  obsidian: boolean;
  blocks: Block[];

  /** The block that the next line may continue. */
  open: Block | undefined;
  /** If the open block is fenced code, its opening fence. */
  fence: string | undefined;
  /** If the open block is HTML or math, the pattern of its last line. */
  closer: RegExp | undefined;

  /** The open quotes and list items, outermost first, in the form that containers.ts gives them. */
  containers: number[];
  /** How many of them the current line has continued or begun. */
  depth: number;
  /** Whether the innermost container is a list item that has nothing but its marker so far. */
  inEmptyItem: boolean;

  /** The cursor: the offset of the line's next character that is no blank. */
  at: number;
  /** The cursor's column, from 0, with tabs expanded. */
  column: number;
  /** The column at which the content of the containers starts. Indentation counts from here. */
  contentColumn: number;
  /** The offset of the line's line feed, or the text's length. */
  lineEnd: number;
}

const TAB = 0x09;
const SPACE = 0x20;

/** CommonMark §2.2: where blanks define structure, a tab reaches to the next multiple of four columns. */
const TAB_STOP = 4;

/** CommonMark §4.4: this many columns of indentation make code. Every other block allows at most three. */
export const CODE_INDENT = 4;

/** The state before the first line. */
export function newBlockScan(text: string, obsidian: boolean): BlockScan {
  return {
    text,
    obsidian,
    blocks: [],
    open: undefined,
    fence: undefined,
    closer: undefined,
    containers: [],
    depth: 0,
    inEmptyItem: false,
    at: 0,
    column: 0,
    contentColumn: 0,
    lineEnd: 0,
  };
}

/** Adds a block that reaches from the cursor to the end of the line. */
export function addBlock(scan: BlockScan, kind: Block["kind"]): Block {
  const block = { kind, start: scan.at, end: scan.lineEnd, level: 0, isNested: scan.depth > 0 };
  scan.blocks.push(block);
  return block;
}

/** Whether the rest of the line is blank. */
export function isAtLineEnd(scan: BlockScan): boolean {
  return scan.at === scan.lineEnd;
}

/** Whether the cursor is indented so far within its containers that nothing but code can start there. */
export function hasCodeIndent(scan: BlockScan): boolean {
  return scan.column - scan.contentColumn >= CODE_INDENT;
}

/** The length of a sticky pattern's match at the cursor, or 0 if there is none. */
export function lengthAtCursor(scan: BlockScan, pattern: RegExp): number {
  const end = matchEnd(pattern, scan.text, scan.at);
  return end < 0 ? 0 : end - scan.at;
}

/** Moves the cursor over spaces and tabs. */
export function skipIndent(scan: BlockScan): void {
  for (; scan.at < scan.lineEnd; scan.at++) {
    const code = scan.text.charCodeAt(scan.at);
    if (code === SPACE) scan.column++;
    else if (code === TAB) scan.column += TAB_STOP - scan.column % TAB_STOP;
    else return;
  }
}
