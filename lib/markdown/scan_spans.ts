import { HTML_TAG } from "./html_block_end.ts";

/** A stretch of inline text in which Markdown's other syntax does not count. */
export interface Span {
  kind: "code" | "html" | "math";
  start: number;
  end: number;
}

const OPENER = /\\[^\n]|`+|<|\$\$?/g;
const TAG_OR_AUTOLINK = new RegExp(`${HTML_TAG}|<[a-zA-Z][a-zA-Z\\d+.-]{1,31}:[^\\s<>]*>`, "y");
const INLINE_MATH = /\$(?!\s)(?:\\.|[^$\\\n`]){1,2000}(?<!\s)\$(?!\d)/y;
const REST_OF_WIKILINK = /[^[\]\n]{0,300}\]\]/y;

/** Finds the code spans and inline HTML of one block's text and, with `math`, its formulas. Earlier openers win. */
export function scanSpans(text: string, { math = false } = {}): Span[] {
  const spans: Span[] = [];
  let ticks: Map<number, number[]> | undefined;
  let lastCommentEnd: number | undefined;

  function endOf(pattern: RegExp, start: number): number {
    pattern.lastIndex = start;
    return pattern.test(text) ? pattern.lastIndex : -1;
  }
  function codeEnd(start: number, length: number): number {
    const starts = (ticks ??= backtickRuns(text)).get(length) ?? [];
    while (starts.length > 0 && starts[starts.length - 1] <= start) starts.pop();
    return starts.length > 0 ? starts[starts.length - 1] + length : -1;
  }
  function htmlEnd(start: number): number {
    if (!text.startsWith("<!--", start)) {
      // `](<a b>)` is a link's destination, though it looks like a tag.
      return text[start - 1] === "(" && text[start - 2] === "]" ? -1 : endOf(TAG_OR_AUTOLINK, start);
    }
    return (lastCommentEnd ??= text.lastIndexOf("-->")) < start + 2 ? -1 : text.indexOf("-->", start + 2) + 3;
  }
  function inWikilink(at: number): boolean {
    if (endOf(REST_OF_WIKILINK, at) < 0) return false;
    const before = text.slice(Math.max(0, at - 300), at);
    return before.lastIndexOf("[[") > before.lastIndexOf("]]");
  }
  function mathEnd(start: number, length: number): number {
    const close = length === 1 ? endOf(INLINE_MATH, start) - 1 : text.indexOf("$$", start + 2);
    return close < 0 || inWikilink(start) || inWikilink(close) ? -1 : close + length;
  }

  OPENER.lastIndex = 0;
  for (let match = OPENER.exec(text); match; match = OPENER.exec(text)) {
    const { index: start, 0: opener } = match;
    const kind = opener[0] === "`" ? "code" : opener === "<" ? "html" : math && opener[0] === "$" ? "math" : undefined;
    if (!kind) continue;
    const end = (kind === "code" ? codeEnd : kind === "html" ? htmlEnd : mathEnd)(start, opener.length);
    if (end < 0) continue;
    spans.push({ kind, start, end });
    OPENER.lastIndex = end;
  }
  return spans;
}

/** The starts of all backtick runs by length, last first, so that unmatched runs cost no search each. */
function backtickRuns(text: string): Map<number, number[]> {
  const runs = new Map<number, number[]>();
  for (let start = text.indexOf("`"); start >= 0;) {
    let end = start + 1;
    while (text[end] === "`") end++;
    const starts = runs.get(end - start);
    if (starts) starts.push(start);
    else runs.set(end - start, [start]);
    start = text.indexOf("`", end);
  }
  for (const starts of runs.values()) starts.reverse();
  return runs;
}
