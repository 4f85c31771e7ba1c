// Code, HTML and math blocks: those whose lines are not read as Markdown.
import { addBlock, type Block, type BlockScan, hasCodeIndent, isAtLineEnd, lengthAtCursor } from "./block_scan.ts";
import { isInAllContainers } from "./containers.ts";
import { htmlBlockEnd } from "./html_block_end.ts";
import { matchEnd } from "./match_end.ts";

/** CommonMark §4.5: three or more backticks or tildes. After backticks, the line holds no further backtick. */
const OPENING_FENCE = /`{3,}(?=[^`\n]*(?:\n|$))|~{3,}/y;
const BLANK_REST = /[ \t]*(?:\n|$)/y;
const MATH_CLOSER = /\$\$/;

/** Opens a code, HTML or math block, if one starts at the cursor. */
export function beginVerbatim(scan: BlockScan): boolean {
  if (hasCodeIndent(scan)) return beginIndentedCode(scan);

  const char = scan.text[scan.at];
  if (char === "`" || char === "~") return beginFencedCode(scan);
  if (char === "<") return beginHtml(scan);
  if (char === "$" && scan.obsidian) return beginMath(scan);
  return false;
}

/** Gives the line to the open block if that is code, HTML or math. If such a block does not take it, it is closed. */
export function continueVerbatim(scan: BlockScan): boolean {
  const block = scan.open;
  if (!block || block.kind === "paragraph" || block.kind === "row") return false;

  // CommonMark §4.5, §4.6: the block ends with its container, closed or not.
  if (!isInAllContainers(scan)) {
    scan.open = undefined;
    return false;
  }
  if (!scan.fence && !scan.closer) return continueIndentedCode(scan, block);

  block.end = scan.lineEnd;
  if (isClosingLine(scan)) scan.open = undefined;
  return true;
}

function beginIndentedCode(scan: BlockScan): boolean {
  // CommonMark §4.4: indented code cannot interrupt a paragraph.
  if (scan.open) return false;
  openVerbatim(scan, "code");
  return true;
}

/** CommonMark §4.4: the code goes on over blank lines, but those at its end are no part of it. */
function continueIndentedCode(scan: BlockScan, block: Block): boolean {
  if (isAtLineEnd(scan)) return true;
  if (!hasCodeIndent(scan)) {
    scan.open = undefined;
    return false;
  }
  block.end = scan.lineEnd;
  return true;
}

function beginFencedCode(scan: BlockScan): boolean {
  const length = lengthAtCursor(scan, OPENING_FENCE);
  if (length === 0) return false;

  openVerbatim(scan, "code");
  scan.fence = scan.text.slice(scan.at, scan.at + length);
  return true;
}

function beginHtml(scan: BlockScan): boolean {
  const line = restOfLine(scan);
  const interruptsText = scan.open !== undefined;
  const closer = htmlBlockEnd(line, interruptsText);
  if (!closer) return false;

  openVerbatim(scan, "html");
  scan.closer = closer;
  // CommonMark §4.6: the first line may be the last as well.
  if (closer.test(line)) scan.open = undefined;
  return true;
}

/** Obsidian: `$$ … $$` is math. It is a block if it closes in a later line; within one line it is a span. */
function beginMath(scan: BlockScan): boolean {
  if (!scan.text.startsWith("$$", scan.at)) return false;
  const closesLater = scan.text.indexOf("$$", scan.at + "$$".length) > scan.lineEnd;
  if (!closesLater) return false;

  openVerbatim(scan, "math");
  scan.closer = MATH_CLOSER;
  return true;
}

function openVerbatim(scan: BlockScan, kind: "code" | "html" | "math"): void {
  scan.open = addBlock(scan, kind);
  scan.fence = undefined;
  scan.closer = undefined;
}

function isClosingLine(scan: BlockScan): boolean {
  if (scan.fence) return isClosingFence(scan, scan.fence);
  return scan.closer !== undefined && scan.closer.test(restOfLine(scan));
}

/** CommonMark §4.5: a closing fence has the opener's character, is at least as long, and stands alone in its line. */
function isClosingFence(scan: BlockScan, opener: string): boolean {
  if (hasCodeIndent(scan) || !scan.text.startsWith(opener, scan.at)) return false;

  let end = scan.at + opener.length;
  while (scan.text[end] === opener[0]) end++;
  return matchEnd(BLANK_REST, scan.text, end) >= 0;
}

function restOfLine(scan: BlockScan): string {
  return scan.text.slice(scan.at, scan.lineEnd);
}
