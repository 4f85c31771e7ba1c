import { table } from "../../lib/text/lines.ts";
import { testRows } from "../support/rows.ts";

testRows("table() aligns columns", table, [
  ["to their widest cells, two blanks apart", [["a", "b"], ["ccc", "d"]], ["a    b", "ccc  d"]],
  ["with no blanks at a line's end", [["a", ""], ["b", "cc"]], ["a", "b  cc"]],
  ["no rows give no lines", [], []],
]);
