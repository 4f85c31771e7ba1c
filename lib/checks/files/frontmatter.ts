import { isFields } from "../../system/json_fields.ts";
import type { CheckContext, CheckedText, Fault } from "./file_check.ts";

/** An opening `---` and a property. A note may also start with a rule and prose. */
const STARTS_LIKE_FRONTMATTER = /^---[ \t]*\n[\p{L}\d_-]+:(?:[ \t]|\n)/u;

/** Finds frontmatter from which Obsidian reads no properties. */
export function checkYamlOfNote(file: CheckedText, { say }: CheckContext): Fault[] {
  const faultAt = (line: number, message: string) => [{ file: file.path, line, message, subject: "" }];
  const note = file.note();
  if (!note) return [];
  if (note.yaml === undefined) {
    return STARTS_LIKE_FRONTMATTER.test(note.text) ? faultAt(1, say.frontmatterNotClosed) : [];
  }

  const parsed = file.frontmatter();
  if (!parsed) return [];
  // The YAML starts in line 2. What it leaves open is noticed only in the line of the closing `---`.
  if (parsed.error !== undefined) return faultAt(parsed.line + 1, say.frontmatterBroken(parsed.error));
  return parsed.value === undefined || isFields(parsed.value) ? [] : faultAt(2, say.frontmatterNoProperties);
}
