// Small helpers that the scanners share, and the pattern of an HTML tag.

/** Where the match of a sticky or global pattern ends when it is tried from `start`, or -1 if there is none. */
export function matchEnd(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

/** Makes a function from an offset to its line number, from 1. It must be called with rising offsets. */
export function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let lineEnd = text.indexOf("\n");

  return (offset) => {
    while (lineEnd >= 0 && lineEnd < offset) {
      line++;
      lineEnd = text.indexOf("\n", lineEnd + 1);
    }
    return line;
  };
}

/** Copies a piece of a note. In V8, a plain slice would keep the whole note in memory. */
export function detached(text: string): string {
  // Slicing a concatenation makes V8 copy its parts into a new string first.
  return ` ${text}`.slice(1);
}

// The grammar of CommonMark §6.6, "Raw HTML".

const TAG_NAME = String.raw`[a-zA-Z][a-zA-Z\d-]*`;
const ATTRIBUTE_NAME = String.raw`[a-zA-Z_:][\w.:-]*`;
const BACKTICK = "`";
const UNQUOTED_VALUE = String.raw`[^\s"'=<>${BACKTICK}]+`;
const ATTRIBUTE_VALUE = `(?:${UNQUOTED_VALUE}|'[^']*'|"[^"]*")`;
const ATTRIBUTE = String.raw`\s+${ATTRIBUTE_NAME}(?:\s*=\s*${ATTRIBUTE_VALUE})?`;

/** The spec sets no limit. This one bounds the work on a tag that never closes. */
const MAX_ATTRIBUTES = 100;

const OPEN_TAG = String.raw`<${TAG_NAME}(?:${ATTRIBUTE}){0,${MAX_ATTRIBUTES}}\s*/?>`;
const CLOSING_TAG = String.raw`</${TAG_NAME}\s*>`;

/** The source of a pattern for one opening or closing HTML tag. */
export const HTML_TAG = `${OPEN_TAG}|${CLOSING_TAG}`;
