import { testRows } from "../support/rows.ts";
import { blocksOf } from "./blocks_of.ts";

testRows("scanBlocks() finds code, HTML and math blocks", blocksOf, [
  ["a tab indents code", "\ta", ["code: a"]],
  ["indented code does not interrupt a paragraph", "a\n    b", ["paragraph: a\n    b"]],
  ["indented code leaves out its last blank lines", "    a\n\n    b\n\nc", ["code: a\n\n    b", "paragraph: c"]],
  ["a longer fence closes a shorter one", "```\na\n````\nb", ["code: ```\na\n````", "paragraph: b"]],
  ["a fence ends with its quote", "> ```\na", ["code: ```", "paragraph: a"]],
  ["HTML may end in its first line", "<pre>a</pre>\nb", ["html: <pre>a</pre>", "paragraph: b"]],
  ["math runs over blank lines", "$$\n\na\n$$\nb", ["math: $$\n\na\n$$", "paragraph: b"]],
  ["unclosed math is text", "$$\na", ["paragraph: $$\na"]],
]);
