import { htmlBlockEnd } from "./html_block_end.ts";

/** A leaf block: from its first character to the end of its last line, container prefixes in between included. */
export interface Block {
  kind: "paragraph" | "heading" | "row" | "code" | "html" | "math";
  start: number;
  end: number;
  /** 1 to 6 for a heading, else 0. */
  level: number;
}

/** Quotes and list items nested deeper than this are read as text. */
const MAX_NESTING = 100;

const QUOTE = 0;
const FENCE = /`{3,}(?=[^`\n]*(?:\n|$))|~{3,}/y;
const ATX = /#{1,6}(?=[ \t\n]|$)/y;
const UNDERLINE = /(?:=+|-+)[ \t]*(?:\n|$)/y;
const RULE = /(?:\*[ \t]*\*[ \t]*\*[* \t]*|-[ \t]*-[ \t]*-[- \t]*|_[ \t]*_[ \t]*_[_ \t]*)(?:\n|$)/y;
const MARKER = /(?:[-+*]|\d{1,9}[.)])(?=[ \t\n]|$)/y;
const INTERRUPTING_MARKER = /(?:[-+*]|0*1[.)])[ \t]+[^ \t\n]/y;
const TABLE_RULE = /(?=[^\n]*\|)(?=[^\n]*-)[-|: \t]+(?:\n|$)/y;
const BLANK_REST = /[ \t]*(?:\n|$)/y;
const MATH_END = /\$\$/;
/** By character code, whether a line that starts so can be anything but text. */
const SPECIAL = Uint8Array.from({ length: 128 }, (_, code) => +/[-+*_=#>`~<$|:\d \t]/.test(String.fromCharCode(code)));

interface Scan {
  text: string;
  obsidian: boolean;
  blocks: Block[];
  /** QUOTE, or the indentation that a list item asks of its content. */
  containers: number[];
  emptyItem: boolean;
  open: Block | undefined;
  /** What ends the open block: the opening fence, or a pattern within a line. Indented code has neither. */
  fence: string;
  closer: RegExp | undefined;
  /** The next non-blank of the line, its column, the columns that containers have taken, and the line's end. */
  at: number;
  column: number;
  used: number;
  end: number;
}

/**
 * Finds the leaf blocks of LF-separated text, as CommonMark 0.31.2 does, in one pass. With `obsidian`, it also knows
 * table rows and `$$` blocks. A full parser takes several times as long as reading the vault, hence this scanner.
 */
export function scanBlocks(text: string, from = 0, { obsidian = false } = {}): Block[] {
  const scan: Scan = {
    text,
    obsidian,
    blocks: [],
    containers: [],
    emptyItem: false,
    open: undefined,
    fence: "",
    closer: undefined,
    at: 0,
    column: 0,
    used: 0,
    end: 0,
  };
  for (let start = from; start < text.length; start = scan.end + 1) {
    const first = text.charCodeAt(start);
    const plain = scan.containers.length === 0 && (scan.open === undefined || scan.open.kind === "paragraph");
    const isComment = plain && first === 60 && text.startsWith("<!--", start);
    // Outside containers nothing but its closer ends a comment, so its lines need no look each.
    const last = isComment ? text.indexOf("-->", start) : start;
    const end = first === 10 ? start : last < 0 ? -1 : text.indexOf("\n", last);
    scan.at = start;
    scan.end = end < 0 ? text.length : end;
    if (isComment) {
      begin(scan, "html");
      scan.open = undefined;
    } else if (!plain || (first < 128 && SPECIAL[first] === 1)) scanLine(scan);
    else if (first === 10) scan.open = undefined;
    else (scan.open ??= begin(scan, "paragraph")).end = scan.end;
  }
  return scan.blocks;
}

function scanLine(scan: Scan): void {
  const { text, containers, end } = scan;
  scan.column = scan.used = 0;
  advance(scan, 0);
  let depth = matchContainers(scan);
  scan.emptyItem = false;
  if (scan.open && scan.open.kind !== "paragraph" && scan.open.kind !== "row") {
    if (depth === containers.length && continueVerbatim(scan, scan.open)) return;
    scan.open = undefined;
  }
  while (scan.at < end) {
    const char = text[scan.at];
    if (beginVerbatim(scan, char)) return closeBelow(scan, depth);
    if (scan.column - scan.used >= 4 || char > "~" || SPECIAL[char.charCodeAt(0)] === 0) break;
    const paragraph = scan.open?.kind === "paragraph" && depth === containers.length ? scan.open : undefined;
    if (takeWholeLine(scan, char, paragraph)) scan.at = end;
    else if (depth < MAX_NESTING && beginContainer(scan, char, depth, paragraph !== undefined)) depth++;
    else {
      if (paragraph && scan.obsidian && lengthOf(scan, TABLE_RULE) > 0) paragraph.kind = "row";
      break;
    }
  }
  if (scan.at < end && scan.open?.kind === "paragraph") scan.open.end = end;
  else {
    scan.open = scan.at === end
      ? undefined
      : begin(scan, scan.open && depth === containers.length ? "row" : "paragraph");
    closeBelow(scan, depth);
  }
}

/** How many of the open containers the line continues. */
function matchContainers(scan: Scan): number {
  const { containers } = scan;
  let depth = 0;
  for (; depth < containers.length; depth++) {
    const indent = containers[depth];
    if (indent === QUOTE) {
      if (scan.at === scan.end || scan.column - scan.used > 3 || scan.text[scan.at] !== ">") break;
      takeQuote(scan);
    } else if (scan.at === scan.end) {
      if (scan.emptyItem && depth === containers.length - 1) break;
    } else if (scan.column - scan.used >= indent) scan.used += indent;
    else break;
  }
  return depth;
}

function beginContainer(scan: Scan, char: string, depth: number, inParagraph: boolean): boolean {
  let indent = QUOTE;
  if (char === ">") takeQuote(scan);
  else {
    const marker = inParagraph && lengthOf(scan, INTERRUPTING_MARKER) === 0 ? 0 : lengthOf(scan, MARKER);
    if (marker === 0) return false;
    const after = advance(scan, marker);
    indent = (scan.at === scan.end || scan.column - after > 4 ? after + 1 : scan.column) - scan.used;
    scan.used += indent;
  }
  closeBelow(scan, depth);
  scan.containers.push(indent);
  scan.emptyItem = indent !== QUOTE && scan.at === scan.end;
  scan.open = undefined;
  return true;
}

/** Takes a heading, a heading's underline or a thematic break. */
function takeWholeLine(scan: Scan, char: string, paragraph: Block | undefined): boolean {
  if (char === "#") {
    const level = lengthOf(scan, ATX);
    if (level > 0) begin(scan, "heading").level = level;
    return level > 0;
  }
  if (!paragraph || lengthOf(scan, UNDERLINE) === 0) return lengthOf(scan, RULE) > 0;
  paragraph.kind = "heading";
  paragraph.level = char === "=" ? 1 : 2;
  return true;
}

/** Opens a code, HTML or math block, if the line starts one. */
function beginVerbatim(scan: Scan, char: string): boolean {
  const { text, at, end, open } = scan;
  scan.fence = "";
  scan.closer = undefined;
  if (scan.column - scan.used >= 4) {
    if (open) return false;
    scan.open = begin(scan, "code");
  } else if (char === "`" || char === "~") {
    scan.fence = text.slice(at, at + lengthOf(scan, FENCE));
    if (!scan.fence) return false;
    scan.open = begin(scan, "code");
  } else if (char === "<") {
    const line = text.slice(at, end);
    scan.closer = htmlBlockEnd(line, open !== undefined);
    if (!scan.closer) return false;
    scan.open = begin(scan, "html");
    if (scan.closer.test(line)) scan.open = undefined;
  } else if (char === "$" && scan.obsidian && text[at + 1] === "$" && text.indexOf("$$", at + 2) > end) {
    scan.closer = MATH_END;
    scan.open = begin(scan, "math");
  } else return false;
  return true;
}

/** Gives the line to the open code, HTML or math block, if that takes it. */
function continueVerbatim(scan: Scan, block: Block): boolean {
  const { text, at, end, fence, closer } = scan;
  const indented = scan.column - scan.used >= 4;
  if (fence) {
    if (!indented && text.startsWith(fence, at)) {
      BLANK_REST.lastIndex = at + fence.length;
      while (text[BLANK_REST.lastIndex] === fence[0]) BLANK_REST.lastIndex++;
      if (BLANK_REST.test(text)) scan.open = undefined;
    }
  } else if (closer) {
    if (closer.test(text.slice(at, end))) scan.open = undefined;
  } else if (at === end) return true;
  else if (!indented) return false;
  block.end = end;
  return true;
}

/** Steps over a marker and the blanks after it. Returns the column right after the marker. */
function advance(scan: Scan, length: number): number {
  const after = scan.column += length;
  for (scan.at += length; scan.at < scan.end; scan.at++) {
    const code = scan.text.charCodeAt(scan.at);
    if (code === 32) scan.column++;
    else if (code === 9) scan.column += 4 - scan.column % 4;
    else break;
  }
  return after;
}

function takeQuote(scan: Scan): void {
  scan.used = Math.min(advance(scan, 1) + 1, scan.column);
}

function closeBelow({ containers }: Scan, depth: number): void {
  while (containers.length > depth) containers.pop();
}

function lengthOf({ text, at }: Scan, pattern: RegExp): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex - at : 0;
}

function begin({ blocks, at, end }: Scan, kind: Block["kind"]): Block {
  const block = { kind, start: at, end, level: 0 };
  blocks.push(block);
  return block;
}
