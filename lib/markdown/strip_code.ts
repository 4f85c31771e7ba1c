import { applySplices } from "../text/splices.ts";
import { scanBlocks } from "./scan_blocks.ts";
import { scanSpans } from "./scan_spans.ts";

const BYTE_ORDER_MARK = "\uFEFF";

/** Replaces fenced code, indented code and code spans with blanks. Every line and column stays where it was. */
export function stripCode(text: string): string {
  const blanks = findCode(text).map(({ start, end }) => ({ start, end, text: blankOut(text.slice(start, end)) }));
  return applySplices(text, blanks);
}

function findCode(source: string): { start: number; end: number }[] {
  // The scanner knows only LF. A blank in place of the CR of a CRLF keeps every offset.
  const text = source.replaceAll("\r\n", " \n").replaceAll("\r", "\n");
  const from = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;

  const code: { start: number; end: number }[] = [];
  for (const { kind, start, end } of scanBlocks(text, from)) {
    // CommonMark §4.6: an HTML block is raw, so its backticks make no code.
    if (kind === "html") continue;
    if (kind === "code") {
      code.push({ start, end });
      continue;
    }
    for (const span of scanSpans(text.slice(start, end))) {
      if (span.kind === "code") code.push({ start: start + span.start, end: start + span.end });
    }
  }
  return code;
}

function blankOut(code: string): string {
  return code.replace(/[^\r\n]+/g, (line) => " ".repeat(line.length));
}
