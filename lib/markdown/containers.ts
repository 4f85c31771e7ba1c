// The lower half of the block scanner: its state, the cursor that all rules move within a line, and the rules for
// containers. Containers are block quotes, list items (CommonMark §5) and footnotes. They are tracked only to find
// where the leaf blocks inside them start.
import { matchEnd } from "./scanning.ts";

/**
 * A leaf block, from its first character to the end of its last line. That includes any `>` or indentation in between.
 */
export interface Block {
  kind: "paragraph" | "heading" | "row" | "code" | "html" | "math";
  start: number;
  end: number;
  /** 1 to 6 for a heading, else 0. */
  level: number;
  /** Whether the block is inside a quote, a list item or a footnote. */
  isNested: boolean;
}

/** The state of one pass over a text. The rules change it in place, so that a line costs no allocation. */
export interface BlockScan {
  text: string;
  /** Whether to recognise Obsidian's extensions: table rows, footnotes and `$$` blocks. */
  obsidian: boolean;
  blocks: Block[];

  /** The block that the next line may continue. */
  open: Block | undefined;
  /** If the open block is fenced code, its opening fence. */
  fence: string | undefined;
  /** If the open block is HTML or math, the pattern of its last line. */
  closer: RegExp | undefined;

  /** The open containers, outermost first: `QUOTE` for a quote, and for a list item the indentation of its content. */
  containers: number[];
  /** How many containers the current line has continued or begun. */
  depth: number;
  /** Whether the innermost container is a list item that has nothing but its marker so far. */
  inEmptyItem: boolean;

  /** The cursor: the offset of the line's next non-blank character. */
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
const CODE_INDENT = 4;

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

/** Marks a quote in `scan.containers`. A list item is stored as its content's indentation, which is never 0. */
const QUOTE = 0;

/** Quotes and list items nested deeper than this are read as text. */
const MAX_NESTING = 100;

/** CommonMark §5.2: a bullet, or up to nine digits with `.` or `)`, before a blank or the line's end. */
const LIST_MARKER = /(?:[-+*]|\d{1,9}[.)])(?=[ \t\n]|$)/y;

/** CommonMark §5.2, rule 1: an item that interrupts a paragraph is not empty and, if ordered, starts at 1. */
const INTERRUPTING_ITEM = /(?:[-+*]|0*1[.)])[ \t]+[^ \t\n]/y;

/** Obsidian has GitHub's footnotes. A footnote continues like a list item, indented by four columns. */
const FOOTNOTE_LABEL = /\[\^[^\]\s]{1,200}\]:/y;
const FOOTNOTE_INDENT = 4;

/** Steps over the prefixes of the open containers that the line continues, and counts them in `scan.depth`. */
export function continueContainers(scan: BlockScan): void {
  for (scan.depth = 0; scan.depth < scan.containers.length; scan.depth++) {
    const container = scan.containers[scan.depth];
    const continued = container === QUOTE ? continueQuote(scan) : continueItem(scan, container);
    if (!continued) break;
  }
  scan.inEmptyItem = false;
}

/** Whether the line has continued every open container. */
export function isInAllContainers(scan: BlockScan): boolean {
  return scan.depth === scan.containers.length;
}

/** Closes the containers that the line has not continued. */
export function closeOtherContainers(scan: BlockScan): void {
  while (scan.containers.length > scan.depth) scan.containers.pop();
}

/** Opens a quote, a list item or a footnote, if one starts at the cursor. */
export function beginContainer(scan: BlockScan, interruptsParagraph: boolean): boolean {
  if (scan.depth >= MAX_NESTING) return false;

  if (scan.text[scan.at] === ">") {
    skipQuoteMarker(scan);
    pushContainer(scan, QUOTE);
    return true;
  }

  if (scan.text[scan.at] === "[") return beginFootnote(scan);

  if (interruptsParagraph && lengthAtCursor(scan, INTERRUPTING_ITEM) === 0) return false;
  const markerLength = lengthAtCursor(scan, LIST_MARKER);
  if (markerLength === 0) return false;

  const indent = skipListMarker(scan, markerLength);
  pushContainer(scan, indent);
  return true;
}

function beginFootnote(scan: BlockScan): boolean {
  const labelLength = scan.obsidian ? lengthAtCursor(scan, FOOTNOTE_LABEL) : 0;
  if (labelLength === 0) return false;

  skipMarker(scan, labelLength);
  scan.contentColumn = scan.column;
  pushContainer(scan, FOOTNOTE_INDENT);
  return true;
}

/** CommonMark §5.1: each line of a quote has its `>`, indented by at most three columns. */
function continueQuote(scan: BlockScan): boolean {
  if (isAtLineEnd(scan) || hasCodeIndent(scan) || scan.text[scan.at] !== ">") return false;
  skipQuoteMarker(scan);
  return true;
}

/** CommonMark §5.2: each line of an item is blank, or indented as far as the item's first content. */
function continueItem(scan: BlockScan, indent: number): boolean {
  if (isAtLineEnd(scan)) {
    // Rule 3: an item can begin with at most one blank line.
    const isInnermost = scan.depth === scan.containers.length - 1;
    return !(isInnermost && scan.inEmptyItem);
  }

  if (scan.column - scan.contentColumn < indent) return false;
  scan.contentColumn += indent;
  return true;
}

/** CommonMark §5.1: one blank after the `>`, if there is one, belongs to the marker. */
function skipQuoteMarker(scan: BlockScan): void {
  const afterMarker = skipMarker(scan, ">".length);
  scan.contentColumn = Math.min(afterMarker + 1, scan.column);
}

/** Steps to an item's first content. Returns the indentation that the item's further lines need. */
function skipListMarker(scan: BlockScan, length: number): number {
  const outerColumn = scan.contentColumn;
  const afterMarker = skipMarker(scan, length);

  // CommonMark §5.2: up to four blanks belong to the marker (rule 1), but just one does if the item starts with
  // indented code (rule 2) or with a blank line (rule 3).
  const startsWithCode = scan.column - afterMarker > CODE_INDENT;
  scan.contentColumn = startsWithCode || isAtLineEnd(scan) ? afterMarker + 1 : scan.column;
  return scan.contentColumn - outerColumn;
}

/** Steps over a marker and the blanks after it. Returns the column right after the marker. */
function skipMarker(scan: BlockScan, length: number): number {
  const afterMarker = scan.column + length;
  scan.at += length;
  scan.column = afterMarker;
  skipIndent(scan);
  return afterMarker;
}

function pushContainer(scan: BlockScan, container: number): void {
  closeOtherContainers(scan);
  scan.containers.push(container);
  scan.depth++;
  scan.inEmptyItem = container !== QUOTE && isAtLineEnd(scan);
  scan.open = undefined;
}
