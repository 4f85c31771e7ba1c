import { baseForm } from "../../lib/text/stems.ts";
import { testRows } from "../support/rows.ts";

testRows("baseForm() knows irregular English words", baseForm, [
  ["a past tense", "went", "go"],
  ["a plural", "children", "child"],
  ["any other word stays", "walked", "walked"],
]);
