import { readAnchors } from "../../lib/markdown/anchors.ts";
import { parseNote } from "../../lib/markdown/parse_note.ts";
import { testRows } from "../support/rows.ts";

testRows("readAnchors() reads headings", (text) => readAnchors(parseNote(text)).headings, [
  ["without their hashes at either end", "## a ##", [{ text: "a", level: 2 }]],
  ["with a hash that ends a word", "# C#", [{ text: "C#", level: 1 }]],
  ["underlined ones", "a\n=\nb\n-", [{ text: "a", level: 1 }, { text: "b", level: 2 }]],
  ["an underlined one that starts with a tag", "#a\n=", [{ text: "#a", level: 1 }]],
]);

testRows("readAnchors() reads block ids", (text) => readAnchors(parseNote(text)).blockIds, [
  ["in lower case", "a ^B-1", ["b-1"]],
  ["right after an embed", "![[a]]^b", ["b"]],
  ["in the last cell of a row", "|a|\n|-|\n|b ^c |", ["c"]],
  ["not within a word", "x^2", []],
  ["not in code", "`a ^b`", []],
]);
