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
export const MAX_NESTING = 100;

const QUOTE = 0;
const FENCE = /`{3,}(?=[^`\n]*(?:\n|$))|~{3,}/y;
const ATX = /#{1,6}(?=[ \t\n]|$)/y;
const UNDERLINE = /(?:=+|-+)[ \t]*(?:\n|$)/y;
const RULE = /(?:\*[ \t]*\*[ \t]*\*[* \t]*|-[ \t]*-[ \t]*-[- \t]*|_[ \t]*_[ \t]*_[_ \t]*)(?:\n|$)/y;
const MARKER = /(?:[-+*]|\d{1,9}[.)])(?=[ \t\n]|$)/y;
const INTERRUPTING_MARKER = /(?:[-+*]|0*1[.)])[ \t]+[^ \t\n]/y;
const TABLE_RULE = /(?=[^\n]*\|)(?=[^\n]*-)[-|: \t]+(?:\n|$)/y;
const BLANK_REST = /[ \t]*(?:\n|$)/y;

/**
 * Finds the leaf blocks of LF-separated text, as CommonMark 0.31.2 does, in one pass. With `obsidian`, it also knows
 * table rows and `$$` blocks. A full parser takes several times as long as reading the vault, hence this scanner.
 */
export function scanBlocks(text: string, from = 0, { obsidian = false } = {}): Block[] {
  const blocks: Block[] = [];
  /** QUOTE, or the indentation that a list item asks of its content. */
  const containers: number[] = [];
  let emptyItem = false;
  let open: Block | undefined;
  /** What ends the open block: the opening fence, or a pattern within a line. Indented code has neither. */
  let fence = "";
  let closer: RegExp | undefined;
  // The cursor: `at` is the next non-blank, `column` its column, `used` the columns that containers have taken.
  let at = 0, column = 0, used = 0, end = 0;

  function skipBlanks(): void {
    for (;; at++) {
      const code = text.charCodeAt(at);
      if (code === 32) column++;
      else if (code === 9) column += 4 - column % 4;
      else return;
    }
  }
  function takeMarker(length: number): number {
    at += length;
    const after = column += length;
    skipBlanks();
    return after;
  }
  function takeQuote(): void {
    used = Math.min(takeMarker(1) + 1, column);
  }
  function lengthOf(pattern: RegExp, position = at): number {
    pattern.lastIndex = position;
    return pattern.test(text) ? pattern.lastIndex - position : -1;
  }
  function begin(kind: Block["kind"], level = 0): Block {
    const block = { kind, start: at, end, level };
    blocks.push(block);
    return block;
  }

  function matchContainers(): number {
    let depth = 0;
    for (; depth < containers.length; depth++) {
      const indent = containers[depth];
      if (indent === QUOTE) {
        if (column - used > 3 || text[at] !== ">") break;
        takeQuote();
      } else if (at === end) {
        if (emptyItem && depth === containers.length - 1) break;
      } else if (column - used >= indent) used += indent;
      else break;
    }
    return depth;
  }

  /** Gives the line to the open code, HTML or math block, if that takes it. */
  function continueVerbatim(block: Block): boolean {
    if (fence) {
      if (column - used < 4 && text.startsWith(fence, at)) {
        let after = at + fence.length;
        while (text[after] === fence[0]) after++;
        if (lengthOf(BLANK_REST, after) >= 0) open = undefined;
      }
    } else if (closer) {
      if (closer.test(text.slice(at, end))) open = undefined;
    } else if (at === end) return true;
    else if (column - used < 4) return false;
    block.end = end;
    return true;
  }

  function beginVerbatim(char: string, afterText: boolean): Block | undefined {
    fence = "";
    closer = undefined;
    if (column - used >= 4) return afterText ? undefined : begin("code");
    if (char === "`" || char === "~") {
      fence = text.slice(at, at + Math.max(0, lengthOf(FENCE)));
      return fence ? begin("code") : undefined;
    }
    if (char === "<") closer = htmlBlockEnd(text.slice(at, end), afterText);
    else if (obsidian && char === "$" && text[at + 1] === "$" && text.indexOf("$$", at + 2) > end) closer = /\$\$/;
    return closer && begin(char === "<" ? "html" : "math");
  }

  function scanLine(): void {
    let depth = matchContainers();
    emptyItem = false;
    const verbatim = open !== undefined && open.kind !== "paragraph" && open.kind !== "row";
    if (open && verbatim) {
      if (depth === containers.length && continueVerbatim(open)) return;
      open = undefined;
    }
    while (at < end) {
      const char = text[at];
      const direct = open?.kind === "paragraph" && depth === containers.length;
      const block = beginVerbatim(char, open !== undefined);
      if (block) {
        open = block.kind === "html" && closer?.test(text.slice(at, end)) ? undefined : block;
        containers.length = depth;
        return;
      }
      if (column - used >= 4 || char > "|" || (char >= "A" && char !== "_" && char !== "|")) break;
      if (open && direct && lengthOf(UNDERLINE) > 0) {
        open.kind = "heading";
        open.level = char === "=" ? 1 : 2;
      } else if (char === "#" && lengthOf(ATX) > 0) begin("heading", lengthOf(ATX));
      else if (lengthOf(RULE) < 0) {
        if (depth >= MAX_NESTING) break;
        const marker = direct && lengthOf(INTERRUPTING_MARKER) < 0 ? -1 : lengthOf(MARKER);
        if (char !== ">" && marker < 0) {
          if (open && direct && obsidian && lengthOf(TABLE_RULE) > 0) open.kind = "row";
          break;
        }
        containers.length = depth++;
        open = undefined;
        emptyItem = false;
        if (char === ">") {
          takeQuote();
          containers.push(QUOTE);
          continue;
        }
        const after = takeMarker(marker);
        emptyItem = at === end;
        const content = emptyItem || column - after > 4 ? after + 1 : column;
        containers.push(content - used);
        used = content;
        continue;
      }
      at = end;
    }
    if (at < end && open?.kind === "paragraph") open.end = end;
    else {
      open = at === end ? undefined : begin(open && depth === containers.length ? "row" : "paragraph");
      if (containers.length > depth) containers.length = depth;
    }
  }

  for (at = from; at < text.length; at = end + 1) {
    end = text.indexOf("\n", at);
    if (end < 0) end = text.length;
    column = used = 0;
    skipBlanks();
    scanLine();
  }
  return blocks;
}
