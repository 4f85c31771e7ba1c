import { readProperties } from "../../lib/markdown/frontmatter.ts";
import { testRows } from "../support/rows.ts";

testRows("readProperties() gives lists of texts", (yaml) => Object.fromEntries(readProperties(yaml)), [
  ["no frontmatter", undefined, {}],
  ["a single value, under its name in lower case", "Count: 1\n", { count: ["1"] }],
  ["an empty value", "a:\n", { a: [] }],
  ["nested values are left out", "a: [b, [c], {d: e}]\n", { a: ["b"] }],
  ["a broken text keeps its commas", "a: b: c, d\ne: f\n", { a: ["b: c, d"], e: ["f"] }],
  ["a broken list keeps a bare #tag", "a: [b, #c\n", { a: ["b", "#c"] }],
]);
