// The block scanner, which splits a text into paragraphs, headings, code and so on, line by line. Its state and the
// rules for quotes and lists are in containers.ts; the rules for code, HTML and math are in verbatim_blocks.ts.

import {
  addBlock,
  beginContainer,
  type Block,
  type BlockScan,
  closeOtherContainers,
  continueContainers,
  hasCodeIndent,
  isAtLineEnd,
  isInAllContainers,
  lengthAtCursor,
  newBlockScan,
  skipIndent,
} from "./containers.ts";
import { beginVerbatim, continueVerbatim } from "./verbatim_blocks.ts";

const LINE_FEED = 0x0A;
const LESS_THAN = 0x3C;
const ASCII_SIZE = 0x80;

/** By character code: 1 if a line that starts with this character can be something other than paragraph text. */
const MAY_START_SYNTAX = new Uint8Array(ASCII_SIZE);
for (const char of "-+*_=#>`~<$|:[0123456789 \t") MAY_START_SYNTAX[char.charCodeAt(0)] = 1;

const LINE_END = String.raw`(?:\n|$)`;

/** CommonMark §4.1: three or more of the same `*`, `-` or `_`, with any blanks between them. */
const STARS = String.raw`\*[ \t]*\*[ \t]*\*[* \t]*`;
const DASHES = String.raw`-[ \t]*-[ \t]*-[- \t]*`;
const UNDERSCORES = String.raw`_[ \t]*_[ \t]*_[_ \t]*`;
const THEMATIC_BREAK = new RegExp(`(?:${STARS}|${DASHES}|${UNDERSCORES})${LINE_END}`, "y");

/** CommonMark §4.2: one to six `#`, before a blank or the line's end. */
const HEADING_MARKER = /#{1,6}(?=[ \t\n]|$)/y;

/** CommonMark §4.3: a line of `=` or of `-` turns the paragraph above it into a heading. */
const HEADING_UNDERLINE = /(?:=+|-+)[ \t]*(?:\n|$)/y;

/** Obsidian has the tables of GitHub Flavored Markdown: a line such as `|---|:-:|` stands below the header. */
const HAS_BAR = String.raw`(?=[^\n]*\|)`;
const HAS_DASH = String.raw`(?=[^\n]*-)`;
const TABLE_DELIMITER = new RegExp(String.raw`${HAS_BAR}${HAS_DASH}[-|: \t]+${LINE_END}`, "y");

/**
 * Finds the leaf blocks of LF-separated text in one pass, as CommonMark 0.31.2 does. With `obsidian`, it also knows
 * table rows, footnotes and `$$` blocks. A full parser would take several times as long as reading the vault.
 */
export function scanBlocks(text: string, from = 0, { obsidian = false } = {}): Block[] {
  const scan = newBlockScan(text, obsidian);

  for (let start = from; start < text.length; start = scan.lineEnd + 1) {
    const first = text.charCodeAt(start);
    scan.at = start;
    scan.lineEnd = first === LINE_FEED ? start : endOfLine(text, start);

    // scanLine() can read any line. The other branches are short cuts for the most common ones.
    if (!isInPlainText(scan)) scanLine(scan);
    else if (first === LINE_FEED) scan.open = undefined;
    else if (!mayStartSyntax(first)) addParagraphLine(scan);
    else if (first === LESS_THAN && text.startsWith("<!--", start)) takeWholeComment(scan);
    else scanLine(scan);
  }
  return scan.blocks;
}

function endOfLine(text: string, offset: number): number {
  const lineFeed = text.indexOf("\n", offset);
  return lineFeed < 0 ? text.length : lineFeed;
}

/** Whether the scan is outside all containers, and either in a paragraph or between blocks. */
function isInPlainText(scan: BlockScan): boolean {
  return scan.containers.length === 0 && (scan.open === undefined || scan.open.kind === "paragraph");
}

function mayStartSyntax(code: number): boolean {
  return code < ASCII_SIZE && MAY_START_SYNTAX[code] === 1;
}

function addParagraphLine(scan: BlockScan): void {
  if (scan.open) scan.open.end = scan.lineEnd;
  else scan.open = addBlock(scan, "paragraph");
}

/** CommonMark §4.6, kind 2: outside containers only `-->` ends a comment, so the scan can jump straight there. */
function takeWholeComment(scan: BlockScan): void {
  const closer = scan.text.indexOf("-->", scan.at);
  scan.lineEnd = closer < 0 ? scan.text.length : endOfLine(scan.text, closer);
  addBlock(scan, "html");
  scan.open = undefined;
}

/** Reads a line in the order of CommonMark's appendix, "A parsing strategy": open blocks, new blocks, then text. */
function scanLine(scan: BlockScan): void {
  scan.column = 0;
  scan.contentColumn = 0;
  skipIndent(scan);

  continueContainers(scan);
  if (continueVerbatim(scan)) return;

  // Each round but the last opens one container, as in `> - # Heading`.
  while (!isAtLineEnd(scan)) {
    if (beginVerbatim(scan)) {
      closeOtherContainers(scan);
      return;
    }
    if (hasCodeIndent(scan) || !mayStartSyntax(scan.text.charCodeAt(scan.at))) break;

    const paragraph = paragraphAbove(scan);
    // CommonMark §4.1: a thematic break such as `* * *` wins over a list item.
    if (takeHeadingOrBreak(scan, paragraph)) {
      closeBlocks(scan);
      return;
    }
    if (beginContainer(scan, paragraph !== undefined)) continue;

    if (paragraph && scan.obsidian && lengthAtCursor(scan, TABLE_DELIMITER) > 0) paragraph.kind = "row";
    break;
  }

  // CommonMark §4.8: a blank line ends a paragraph.
  if (isAtLineEnd(scan)) closeBlocks(scan);
  else takeText(scan);
}

/** The open paragraph, if the current line is in the same containers. */
function paragraphAbove(scan: BlockScan): Block | undefined {
  return scan.open?.kind === "paragraph" && isInAllContainers(scan) ? scan.open : undefined;
}

/**
 * Consumes the rest of the line if it is a heading, a heading's underline or a thematic break. A break adds no block.
 */
function takeHeadingOrBreak(scan: BlockScan, paragraph: Block | undefined): boolean {
  const char = scan.text[scan.at];
  if (char === "#") {
    const level = lengthAtCursor(scan, HEADING_MARKER);
    if (level === 0) return false;
    addBlock(scan, "heading").level = level;
    return true;
  }

  // CommonMark §4.1: below a paragraph, `---` is an underline rather than a break.
  if (paragraph && lengthAtCursor(scan, HEADING_UNDERLINE) > 0) {
    paragraph.kind = "heading";
    paragraph.level = char === "=" ? 1 : 2;
    return true;
  }
  return lengthAtCursor(scan, THEMATIC_BREAK) > 0;
}

/** Takes the rest of the line as a line of a paragraph or as a table row. */
function takeText(scan: BlockScan): void {
  // CommonMark §5.1, §5.2, "Laziness": a paragraph goes on even without the prefixes, and its containers stay open.
  if (scan.open?.kind === "paragraph") {
    scan.open.end = scan.lineEnd;
    return;
  }

  // Each row is a block of its own, so that no code span reaches from one into the next.
  const continuesTable = scan.open?.kind === "row" && isInAllContainers(scan);
  scan.open = addBlock(scan, continuesTable ? "row" : "paragraph");
  closeOtherContainers(scan);
}

/** Closes the open block, and the containers that the line has not continued. */
function closeBlocks(scan: BlockScan): void {
  scan.open = undefined;
  closeOtherContainers(scan);
}
