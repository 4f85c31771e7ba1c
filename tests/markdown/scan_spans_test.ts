import { scanSpans } from "../../lib/markdown/scan_spans.ts";
import { equal } from "../support/assert.ts";
import { testRows } from "../support/rows.ts";

function spansOf(text) {
  return scanSpans(text, { math: true }).map(({ kind, start, end }) => `${kind}: ${text.slice(start, end)}`);
}

testRows("scanSpans() finds code, HTML and math", spansOf, [
  ["code ends with as many backticks", "``a ` b`` c", ["code: ``a ` b``"]],
  ["an escaped backtick opens nothing", "\\`a`", []],
  ["the earlier opener wins", "<a b='`'> `", ["html: <a b='`'>"]],
  ["an autolink", "<https://a.example>", ["html: <https://a.example>"]],
  ["the shortest comment", "<!--> a -->", ["html: <!-->"]],
  ["a link's destination is no tag", "[a](<b c>)", []],
  ["inline and display math", "$a$ $$ b $$", ["math: $a$", "math: $$ b $$"]],
  ["prices are no math", "$5 to $6, or $7-$8", []],
  ["a dollar in a wikilink is no math", "$a [[b$]]", []],
]);

Deno.test("scanSpans() knows no math unless asked to", () => {
  equal(scanSpans("$a$"), []);
});
