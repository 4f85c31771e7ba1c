// Finds inline code, HTML and math within one block.

import { HTML_TAG, matchEnd } from "./scanning.ts";

/** A stretch of inline text in which Markdown's other syntax does not count. */
interface Span {
  kind: "code" | "html" | "math";
  start: number;
  end: number;
}

/** A block's text, with look-ups that are done once. Otherwise each opener without a closer would search the text. */
interface SpanScan {
  text: string;
  /** The starts of the backtick runs that lie ahead, by their length, last first. */
  backtickRuns: Map<number, number[]> | undefined;
  lastCommentCloser: number | undefined;
}

const NO_SPAN = -1;

/** CommonMark §2.4: an escaped character opens nothing. It is matched so that the scan skips it. */
const ESCAPE = String.raw`\\[^\n]`;
const BACKTICKS = "`+";
const DOLLARS = String.raw`\$\$?`;
const OPENER = new RegExp(`${ESCAPE}|${BACKTICKS}|<|${DOLLARS}`, "g");

/** CommonMark §6.5: in angle brackets, a scheme of 2 to 32 characters, a colon, and no blank. */
const AUTOLINK = String.raw`<[a-zA-Z][a-zA-Z\d+.-]{1,31}:[^\s<>]*>`;
const TAG_OR_AUTOLINK = new RegExp(`${HTML_TAG}|${AUTOLINK}`, "y");

/** Obsidian: inline math has a non-blank just inside both dollars and no digit after the closer, unlike "$5 to $6". */
const OPENING_DOLLAR = String.raw`\$(?!\s)`;
const FORMULA = /(?:\\.|[^$\\\n`]){1,2000}/.source;
const CLOSING_DOLLAR = String.raw`(?<!\s)\$(?!\d)`;
const INLINE_MATH = new RegExp(`${OPENING_DOLLAR}${FORMULA}${CLOSING_DOLLAR}`, "y");

/** How many characters to search on each side of a dollar sign for the brackets of a wikilink. */
const WIKILINK_REACH = 300;
const REST_OF_WIKILINK = new RegExp(String.raw`[^[\]\n]{0,${WIKILINK_REACH}}\]\]`, "y");

/**
 * Finds the code spans and inline HTML of one block's text and, with `math`, its formulas. All three have the same
 * precedence, so the span that opens first wins (CommonMark §6.1).
 */
export function scanSpans(text: string, { math = false } = {}): Span[] {
  const scan: SpanScan = { text, backtickRuns: undefined, lastCommentCloser: undefined };
  const spans: Span[] = [];

  OPENER.lastIndex = 0;
  for (let match = OPENER.exec(text); match; match = OPENER.exec(text)) {
    const opener = match[0];
    const kind = kindOpenedBy(opener, math);
    if (!kind) continue;

    const end = spanEnd(scan, kind, match.index, opener.length);
    if (end === NO_SPAN) continue;

    spans.push({ kind, start: match.index, end });
    OPENER.lastIndex = end;
  }
  return spans;
}

function kindOpenedBy(opener: string, math: boolean): Span["kind"] | undefined {
  if (opener[0] === "`") return "code";
  if (opener[0] === "<") return "html";
  if (opener[0] === "$" && math) return "math";
  return undefined;
}

function spanEnd(scan: SpanScan, kind: Span["kind"], start: number, openerLength: number): number {
  switch (kind) {
    case "code":
      return codeEnd(scan, start, openerLength);
    case "html":
      return scan.text.startsWith("<!--", start) ? commentEnd(scan, start) : tagEnd(scan.text, start);
    case "math":
      return mathEnd(scan.text, start, openerLength);
  }
}

/** CommonMark §6.1: a code span ends at the next run of as many backticks. If there is none, the opener is text. */
function codeEnd(scan: SpanScan, start: number, length: number): number {
  scan.backtickRuns ??= findBacktickRuns(scan.text);
  const runs = scan.backtickRuns.get(length) ?? [];

  while (runs.length > 0) {
    const nearest = runs[runs.length - 1];
    if (nearest > start) return nearest + length;
    runs.pop();
  }
  return NO_SPAN;
}

function findBacktickRuns(text: string): Map<number, number[]> {
  const runs = new Map<number, number[]>();

  let start = text.indexOf("`");
  while (start >= 0) {
    let end = start + 1;
    while (text[end] === "`") end++;

    const sameLength = runs.get(end - start);
    if (sameLength) sameLength.push(start);
    else runs.set(end - start, [start]);
    start = text.indexOf("`", end);
  }

  for (const starts of runs.values()) starts.reverse();
  return runs;
}

/** CommonMark §6.6: a comment ends with the next `-->`, whose dashes may be the opener's own, as in `<!-->`. */
function commentEnd(scan: SpanScan, start: number): number {
  const firstDash = start + "<!".length;
  scan.lastCommentCloser ??= scan.text.lastIndexOf("-->");
  if (scan.lastCommentCloser < firstDash) return NO_SPAN;
  return scan.text.indexOf("-->", firstDash) + "-->".length;
}

function tagEnd(text: string, start: number): number {
  // CommonMark §6.3: `](<a b>)` is a link's destination, though it looks like a tag.
  if (text[start - 1] === "(" && text[start - 2] === "]") return NO_SPAN;
  return matchEnd(TAG_OR_AUTOLINK, text, start);
}

/** Obsidian: math is `$…$` or `$$…$$`. A dollar in a note's name, as in `[[US$]]`, neither opens nor closes it. */
function mathEnd(text: string, start: number, dollars: number): number {
  const end = dollars === 1 ? matchEnd(INLINE_MATH, text, start) : displayMathEnd(text, start);
  if (end === NO_SPAN) return NO_SPAN;

  const closer = end - dollars;
  return isInWikilink(text, start) || isInWikilink(text, closer) ? NO_SPAN : end;
}

function displayMathEnd(text: string, start: number): number {
  const closer = text.indexOf("$$", start + "$$".length);
  return closer < 0 ? NO_SPAN : closer + "$$".length;
}

function isInWikilink(text: string, offset: number): boolean {
  if (matchEnd(REST_OF_WIKILINK, text, offset) < 0) return false;
  const before = text.slice(Math.max(0, offset - WIKILINK_REACH), offset);
  return before.lastIndexOf("[[") > before.lastIndexOf("]]");
}
