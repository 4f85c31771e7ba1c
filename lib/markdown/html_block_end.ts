const BLOCK_TAGS = "address article aside base basefont blockquote body caption center col colgroup dd details " +
  "dialog dir div dl dt fieldset figcaption figure footer form frame frameset h[1-6] head header hr html iframe " +
  "legend li link main menu menuitem nav noframes ol optgroup option p param search section summary table tbody td " +
  "tfoot th thead title tr track ul";
const ATTRIBUTE = String.raw`\s+[a-zA-Z_:][\w.:-]*(?:\s*=\s*(?:[^\s"'=<>\x60]+|'[^']*'|"[^"]*"))?`;

/** The source of a pattern for one opening or closing HTML tag. */
export const HTML_TAG = String.raw`<[a-zA-Z][a-zA-Z\d-]*(?:${ATTRIBUTE}){0,100}\s*/?>|</[a-zA-Z][a-zA-Z\d-]*\s*>`;

const BLANK = /^$/;
const COMMENT_END = /-->/;
const LONE_TAG = new RegExp(`^(?:${HTML_TAG})\\s*$`);
const KINDS: [start: RegExp, end: RegExp][] = [
  [/^<(?:script|pre|textarea|style)(?:\s|>|$)/i, /<\/(?:script|pre|textarea|style)>/i],
  [/^<\?/, /\?>/],
  [/^<![a-z]/i, />/],
  [/^<!\[CDATA\[/, /\]\]>/],
  [new RegExp(`^</?(?:${BLOCK_TAGS.replaceAll(" ", "|")})(?:\\s|/?>|$)`, "i"), BLANK],
];

/** If `line` opens an HTML block (CommonMark §4.6), the pattern of the line that ends it. */
export function htmlBlockEnd(line: string, afterText: boolean): RegExp | undefined {
  if (line.startsWith("<!--")) return COMMENT_END;
  for (const kind of KINDS) if (kind[0].test(line)) return kind[1];
  return !afterText && LONE_TAG.test(line) ? BLANK : undefined;
}
