import { equal } from "../support/assert.ts";
import { testRows } from "../support/rows.ts";
import { blocksOf } from "./blocks_of.ts";

testRows("scanBlocks() finds leaf blocks", blocksOf, [
  ["a blank line ends a paragraph", "a\nb\n\nc", ["paragraph: a\nb", "paragraph: c"]],
  ["a heading interrupts a paragraph", "a\n# b", ["paragraph: a", "heading: # b"]],
  ["seven hashes are text", "####### a", ["paragraph: ####### a"]],
  ["dashes below a paragraph underline it", "a\n---\nb", ["heading: a", "paragraph: b"]],
  ["a thematic break is no block", "a\n* * *\nb", ["paragraph: a", "paragraph: b"]],
  ["each row of a table is a block", "|a|\n|-|\n|b|", ["row: |a|", "row: |-|", "row: |b|"]],
  ["a comment runs over blank lines", "<!-- a\n\nb --> c\nd", ["html: <!-- a\n\nb --> c", "paragraph: d"]],
  ["an unclosed comment runs to the end", "<!-- a\n\nb", ["html: <!-- a\n\nb"]],
]);

Deno.test("scanBlocks() knows neither tables nor math unless asked to", () => {
  equal(blocksOf("|a|\n|-|\n$$\nx\n$$", {}), ["paragraph: |a|\n|-|\n$$\nx\n$$"]);
});
