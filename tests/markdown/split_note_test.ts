import { splitNote } from "../../lib/markdown/split_note.ts";
import { testRows } from "../support/rows.ts";

function yamlAndBody(source) {
  const { text, yaml, bodyStart } = splitNote(source);
  return [yaml, text.slice(bodyStart)];
}

testRows("splitNote() separates frontmatter from the body", yamlAndBody, [
  ["between two lines of dashes", "---\na: 1\n---\nb", ["a: 1\n", "b"]],
  ["empty frontmatter", "---\n---\nb", ["", "b"]],
  ["a closer with blanks at the end of the file", "---\na: 1\n--- ", ["a: 1\n", ""]],
  ["with a BOM and CRLF", "\uFEFF---\r\na: 1\r\n---\r\nb", ["a: 1\n", "b"]],
  ["none without a closer", "---\na: 1\n", [undefined, "---\na: 1\n"]],
  ["none below the first line", "\n---\na\n---\n", [undefined, "\n---\na\n---\n"]],
]);
