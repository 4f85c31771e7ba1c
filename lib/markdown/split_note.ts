import { matchEnd } from "./scanning.ts";

/** A note's text with LF line ends and no BOM, and where its frontmatter lies. */
export interface NoteText {
  text: string;
  /** The lines between the two `---`, from line 2 on. Undefined without frontmatter. */
  yaml: string | undefined;
  /** The offset in `text` of the first line after the frontmatter. */
  bodyStart: number;
}

const BYTE_ORDER_MARK = 0xFEFF;

/** Obsidian: frontmatter opens with `---` at the very start of the file. */
const OPENER = /---[ \t]*\n/y;

/** Obsidian: it ends at the next `---` line. Blanks may follow the dashes, and the file may end there. */
const CLOSER = /\n---[ \t]*(?:\n|$)/g;

/** Separates frontmatter from the body. Without a closing `---`, the note has no frontmatter. */
export function splitNote(source: string): NoteText {
  const text = normalizeSource(source);

  const yamlStart = matchEnd(OPENER, text, 0);
  if (yamlStart < 0) return { text, yaml: undefined, bodyStart: 0 };

  // The search starts at the opener's own line feed, because the frontmatter may be empty.
  CLOSER.lastIndex = yamlStart - 1;
  const closer = CLOSER.exec(text);
  if (!closer) return { text, yaml: undefined, bodyStart: 0 };

  return { text, yaml: text.slice(yamlStart, closer.index + 1), bodyStart: CLOSER.lastIndex };
}

/** Obsidian drops a BOM on reading. CommonMark §2.1: a line ends with LF, CRLF or CR. */
function normalizeSource(source: string): string {
  const text = source.charCodeAt(0) === BYTE_ORDER_MARK ? source.slice(1) : source;
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}
