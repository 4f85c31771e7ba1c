import { htmlBlockEnd } from "../../lib/markdown/verbatim_blocks.ts";
import { equal } from "../support/assert.ts";
import { testRows } from "../support/rows.ts";

const LAST_LINES = ["</script>", "-->", "?>", "]]>", ">", ""];

function closingLines(line) {
  const end = htmlBlockEnd(line, false);
  return LAST_LINES.filter((last) => end?.test(last));
}

testRows("htmlBlockEnd() knows the seven kinds of HTML block", closingLines, [
  ["raw text", "<script", ["</script>"]],
  ["a comment", "<!-- a", ["-->"]],
  ["a processing instruction", "<?php", ["?>"]],
  ["a declaration", "<!DOCTYPE", ["</script>", "-->", "?>", "]]>", ">"]],
  ["a CDATA section", "<![CDATA[", ["]]>"]],
  ["a block element", "<div>a", [""]],
  ["any tag alone in its line", "<b class='a'>", [""]],
  ["an inline tag before text opens none", "<b>a", []],
]);

Deno.test("htmlBlockEnd() lets no lone inline tag interrupt text", () => {
  equal(htmlBlockEnd("<b>", true), undefined);
});
