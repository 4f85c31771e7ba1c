/** A note's text with LF line ends and no BOM, and where its frontmatter lies. */
export interface NoteText {
  text: string;
  /** The lines between the two `---`, from line 2 on. Undefined without frontmatter. */
  yaml: string | undefined;
  bodyStart: number;
}

const OPENER = /---[ \t]*\n/y;
const CLOSER = /\n---[ \t]*(?:\n|$)/g;

/** Separates frontmatter from the body. Frontmatter with no closing line is none. */
export function splitNote(source: string): NoteText {
  let text = source.charCodeAt(0) === 0xFEFF ? source.slice(1) : source;
  if (text.includes("\r")) text = text.replace(/\r\n?/g, "\n");
  OPENER.lastIndex = 0;
  if (OPENER.test(text)) {
    CLOSER.lastIndex = OPENER.lastIndex - 1;
    const closer = CLOSER.exec(text);
    if (closer) return { text, yaml: text.slice(OPENER.lastIndex, closer.index + 1), bodyStart: CLOSER.lastIndex };
  }
  return { text, yaml: undefined, bodyStart: 0 };
}
