import { isFields } from "../../system/json_fields.ts";
import type { CheckContext, CheckedText, Fault } from "./fault.ts";

const OPENER = String.raw`^---[ \t]*\n+`;
const PROPERTY = String.raw`["']?[\p{L}\d_ -]{1,40}["']?:(?:[ \t].*)?\n`;
const LIST_ITEM = String.raw`[ \t]*- `;
/** A note may also start with a rule and "Note: prose". So one property counts only if it has no capital. */
const STARTS_LIKE_FRONTMATTER = new RegExp(
  `${OPENER}(?:(?!\\p{Lu})${PROPERTY}|${PROPERTY}(?:${PROPERTY}|${LIST_ITEM}))`,
  "u",
);

/** Finds frontmatter from which Obsidian reads no properties. */
export function checkNoteFrontmatter(file: CheckedText, { say }: CheckContext): Fault[] {
  const faultAt = (line: number, message: string) => [{ file: file.path, line, message, subject: "" }];
  const note = file.note();
  if (!note) return [];
  if (note.yaml === undefined) {
    return STARTS_LIKE_FRONTMATTER.test(`${note.text}\n`) ? faultAt(1, say.frontmatterNotClosed) : [];
  }

  const parsed = file.frontmatter();
  if (!parsed) return [];
  // The YAML starts in line 2. What it leaves open is noticed only in the line of the closing `---`.
  if (parsed.error !== undefined) return faultAt(parsed.line + 1, say.frontmatterBroken(parsed.error));
  return parsed.value === undefined || isFields(parsed.value) ? [] : faultAt(2, say.frontmatterNoProperties);
}
