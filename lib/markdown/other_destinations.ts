// The paths in a note that Obsidian does not keep track of.
import { lineCounter } from "./line_counter.ts";
import { isExternal, type Link } from "./scan_links.ts";
import { stripCode } from "./strip_code.ts";

/** `[label]: path`, but not a footnote. */
const REFERENCE_DEFINITION = /^[ \t>]*\[[^\]^\n][^\]\n]{0,200}\]:[ \t]*(?:<([^<>\n]+)>|(\S+))/gm;
const HTML_ATTRIBUTE = /\b(?:src|href)=(?:"([^"\n]+)"|'([^'\n]+)')/g;

/** The destinations of reference definitions and of HTML, outside code, as the Markdown links that they amount to. */
export function otherDestinations(noteText: string): Link[] {
  const text = stripCode(noteText);
  return [REFERENCE_DEFINITION, HTML_ATTRIBUTE].flatMap((pattern) => {
    const lineAt = lineCounter(text);
    return [...text.matchAll(pattern)].flatMap((match): Link[] => {
      const target = match[1] ?? match[2];
      const place = {
        line: lineAt(match.index),
        offset: match.index,
        targetOffset: match.index + match[0].lastIndexOf(target),
      };
      return isExternal(target) ? [] : [{ target, style: "markdown", ...place }];
    });
  });
}
