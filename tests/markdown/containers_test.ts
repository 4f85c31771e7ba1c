import { testRows } from "../support/rows.ts";
import { blocksOf } from "./blocks_of.ts";

testRows("scanBlocks() follows quotes and list items", blocksOf, [
  ["several open in one line", "> - # a", ["heading: # a"]],
  ["a paragraph goes on without its prefix", "> a\nb", ["paragraph: a\nb"]],
  ["an item's indentation makes no code", "- a\n\n    b", ["paragraph: a", "paragraph: b"]],
  ["five blanks after a marker start code", "-     a", ["code: a"]],
  ["an item begins with at most one blank line", "-\n\n    a", ["code: a"]],
  ["an item numbered 1 interrupts a paragraph", "a\n1. b", ["paragraph: a", "paragraph: b"]],
  ["an item numbered 2 does not", "a\n2. b", ["paragraph: a\n2. b"]],
  ["nesting beyond 100 is text", `${">".repeat(101)}a`, ["paragraph: >a"]],
]);
