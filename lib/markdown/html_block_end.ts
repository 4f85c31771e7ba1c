// The seven kinds of HTML block, numbered as in CommonMark §4.6.
import { HTML_TAG } from "./html_tag.ts";

const RAW_TEXT_TAGS = "script|pre|textarea|style";
const BLOCK_TAGS = "address|article|aside|base|basefont|blockquote|body|caption|center|col|colgroup|dd|details|" +
  "dialog|dir|div|dl|dt|fieldset|figcaption|figure|footer|form|frame|frameset|h[1-6]|head|header|hr|html|iframe|" +
  "legend|li|link|main|menu|menuitem|nav|noframes|ol|optgroup|option|p|param|search|section|summary|table|tbody|td|" +
  "tfoot|th|thead|title|tr|track|ul";

/** Lines are tested without their indentation, so a blank one is empty. */
const BLANK_LINE = /^$/;
const COMMENT_END = /-->/;
const LONE_TAG = new RegExp(String.raw`^(?:${HTML_TAG})\s*$`);

const KINDS: { start: RegExp; end: RegExp }[] = [
  // 1: an element whose content may hold blank lines.
  {
    start: new RegExp(String.raw`^<(?:${RAW_TEXT_TAGS})(?:\s|>|$)`, "i"),
    end: new RegExp(`</(?:${RAW_TEXT_TAGS})>`, "i"),
  },
  // 3: a processing instruction, such as `<?php`.
  { start: /^<\?/, end: /\?>/ },
  // 4: a declaration, such as `<!DOCTYPE`.
  { start: /^<![a-z]/i, end: />/ },
  // 5: a CDATA section.
  { start: /^<!\[CDATA\[/, end: /\]\]>/ },
  // 6: the opening or closing tag of a block element, complete or not.
  { start: new RegExp(String.raw`^</?(?:${BLOCK_TAGS})(?:\s|/?>|$)`, "i"), end: BLANK_LINE },
];

/** If `line` opens an HTML block, the pattern of the line that ends it. */
export function htmlBlockEnd(line: string, interruptsText: boolean): RegExp | undefined {
  // 2: a comment. It comes first because it needs no pattern to be compiled.
  if (line.startsWith("<!--")) return COMMENT_END;

  for (const kind of KINDS) {
    if (kind.start.test(line)) return kind.end;
  }

  // 7: any complete tag, alone in its line. Only this kind cannot interrupt a paragraph.
  return !interruptsText && LONE_TAG.test(line) ? BLANK_LINE : undefined;
}
