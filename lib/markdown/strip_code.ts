import { scanBlocks } from "./scan_blocks.ts";
import { scanSpans } from "./scan_spans.ts";

/** Replaces fenced code, indented code and code spans with blanks. Every line and column stays where it was. */
export function stripCode(text: string): string {
  const lf = text.replaceAll("\r\n", " \n").replaceAll("\r", "\n");
  let result = "";
  let done = 0;
  function blank(start: number, end: number): void {
    result += text.slice(done, start) + text.slice(start, end).replace(/[^\r\n]+/g, (run) => " ".repeat(run.length));
    done = end;
  }
  for (const { kind, start, end } of scanBlocks(lf, lf.startsWith("\uFEFF") ? 1 : 0)) {
    if (kind === "code") blank(start, end);
    else if (kind !== "html") {
      for (const span of scanSpans(lf.slice(start, end))) {
        if (span.kind === "code") blank(start + span.start, start + span.end);
      }
    }
  }
  return result + text.slice(done);
}
