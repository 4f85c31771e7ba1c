const CONTROL_CHARACTERS = String.raw`\0-\x1F\x7F-\x9F`;
const LINE_SEPARATORS = String.raw`\u2028\u2029`;
/** Embeddings, overrides and isolates, which can show a text in another order than it has. */
const DIRECTION_MARKS = String.raw`\u202A-\u202E\u2066-\u2069`;
const UNSAFE = new RegExp(`[${CONTROL_CHARACTERS}${LINE_SEPARATORS}${DIRECTION_MARKS}]+`, "g");

/** The first half of a surrogate pair, left over where a cut goes through a character such as an emoji. */
const HALF_CHARACTER_AT_END = /[\uD800-\uDBFF]$/;

/** Makes text from notes safe to show: one line, no control or direction characters, at most `limit` long. */
export function oneLine(text: string, limit = 600): string {
  // Cutting first keeps a huge text cheap.
  const line = text.slice(0, limit + 1).replace(UNSAFE, " ");
  if (text.length <= limit) return line;

  const start = line.slice(0, limit - 1).replace(HALF_CHARACTER_AT_END, "");
  return `${start}…`;
}

/** The same for a text that keeps its lines and tabs. Its lines end in LF, and U+FFFD stands for what was taken out. */
export function withoutControls(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(UNSAFE, (run) => run.replace(/[^\n\t]/g, "\uFFFD"));
}
