// The block scanner's rules for code, HTML and math blocks, whose lines are not read as Markdown.
import {
  addBlock,
  type Block,
  type BlockScan,
  hasCodeIndent,
  isAtLineEnd,
  isInAllContainers,
  lengthAtCursor,
} from "./containers.ts";
import { HTML_TAG, matchEnd } from "./scanning.ts";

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

/**
 * Adds the line to the open code, HTML or math block. If the line does not belong there, closes it and returns false.
 */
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

/** CommonMark §4.4: indented code continues over blank lines, but trailing blank lines are not part of it. */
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

const RAW_TEXT_TAGS = "script|pre|textarea|style";
const BLOCK_TAGS = "address|article|aside|base|basefont|blockquote|body|caption|center|col|colgroup|dd|details|" +
  "dialog|dir|div|dl|dt|fieldset|figcaption|figure|footer|form|frame|frameset|h[1-6]|head|header|hr|html|iframe|" +
  "legend|li|link|main|menu|menuitem|nav|noframes|ol|optgroup|option|p|param|search|section|summary|table|tbody|td|" +
  "tfoot|th|thead|title|tr|track|ul";

/** Lines are tested without their indentation, so a blank line is empty. */
const BLANK_LINE = /^$/;
const COMMENT_END = /-->/;
const LONE_TAG = new RegExp(String.raw`^(?:${HTML_TAG})\s*$`);

/** The kinds of HTML block, numbered as in CommonMark §4.6. Kinds 2 and 7 are handled in `htmlBlockEnd`. */
const HTML_BLOCK_KINDS: { start: RegExp; end: RegExp }[] = [
  // 1: an element whose content may hold blank lines.
  {
    start: new RegExp(String.raw`^<(?:${RAW_TEXT_TAGS})(?:\s|>|$)`, "i"),
    end: new RegExp(`</(?:${RAW_TEXT_TAGS})>`, "i"),
  },
  // 3: a processing instruction, such as `<?php`.
  { start: /^<\?/, end: /\?>/ },
  // 4: a declaration, such as `<!DOCTYPE`.
  { start: /^<![a-z]/i, end: />/ },
  // 5: a CDATA section.
  { start: /^<!\[CDATA\[/, end: /\]\]>/ },
  // 6: the opening or closing tag of a block element, complete or not.
  { start: new RegExp(String.raw`^</?(?:${BLOCK_TAGS})(?:\s|/?>|$)`, "i"), end: BLANK_LINE },
];

/** If `line` opens an HTML block, the pattern of the line that ends it. */
export function htmlBlockEnd(line: string, interruptsText: boolean): RegExp | undefined {
  // 2: a comment. It comes first because it needs no pattern to be compiled.
  if (line.startsWith("<!--")) return COMMENT_END;

  for (const kind of HTML_BLOCK_KINDS) {
    if (kind.start.test(line)) return kind.end;
  }

  // 7: any complete tag, alone in its line. Only this kind cannot interrupt a paragraph.
  return !interruptsText && LONE_TAG.test(line) ? BLANK_LINE : undefined;
}
