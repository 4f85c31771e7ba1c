import { Parser } from "commonmark";
import spec from "commonmark-spec";
import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { stripCode } from "../../lib/markdown/prose.ts";
import { equal } from "../support/assert.ts";
import { testRows } from "../support/rows.ts";

const reference = new MarkdownIt("commonmark", { maxNesting: 200 });
const letters = (text) => text.replace(/[^a-zA-Z]/g, "");

function codeByReference(tokens) {
  return tokens.map(({ type, info, content, children }) =>
    ["fence", "code_block", "code_inline"].includes(type) ? letters(info + content) : codeByReference(children ?? [])
  ).join("");
}

/** markdown-it departs from the spec on lazy lines in nested containers, which the generated documents reach. */
function codeBySpecParser(text) {
  const walker = new Parser().parse(text).walker();
  let code = "";
  for (let step; (step = walker.next());) {
    if (step.node.type.startsWith("code")) code += letters((step.node.info ?? "") + step.node.literal);
  }
  return code;
}

function agrees(text, expected) {
  const stripped = stripCode(text);
  equal(stripped.length, text.length);
  const blanked = text.split("").filter((char, index) => stripped[index] !== char).join("");
  equal(letters(blanked), expected, JSON.stringify(text));
}

Deno.test("stripCode() blanks what the reference parser takes as code, in every example of the spec", () => {
  equal(spec.tests.length, 652);
  for (const { markdown } of spec.tests) {
    const text = markdown.replaceAll("→", "\t");
    agrees(text, codeByReference(reference.parse(text, {})));
  }
});

const prefix = fc.constantFrom(
  "",
  "",
  "",
  " ",
  "  ",
  "   ",
  "    ",
  "\t",
  "> ",
  "- ",
  "1. ",
  "  - ",
  "> - ",
  "- > ",
  "> > ",
);
const content = fc.constantFrom(
  ...["", "", "a", "b `c` d", "e ` f", "`` g", "```", "````", "~~~", "~~~~", "```h", "``` i `", "~~~ j `", "``` "],
  ...["# k `l`", "---", "===", "\\`m`", "<div>", "<!-- n", "o -->"],
);
const documents = fc.array(fc.tuple(prefix, content), { maxLength: 8 })
  .map((lines) => lines.map((line) => `${line.join("")}\n`).join(""));

Deno.test("stripCode() agrees with the reference parser on generated documents", () => {
  return fc.assert(fc.property(documents, (text) => agrees(text, codeBySpecParser(text))), { seed: 1, numRuns: 5000 });
});

Deno.test("stripCode() keeps every line and column, with any line end and a BOM", () => {
  return fc.assert(
    fc.property(documents, fc.constantFrom("\r\n", "\r"), (text, eol) => {
      equal(stripCode(`\uFEFF${text.replaceAll("\n", eol)}`), `\uFEFF${stripCode(text).replaceAll("\n", eol)}`);
    }),
    { seed: 2, numRuns: 500 },
  );
});

testRows("stripCode() does not close a fence on", (text) => stripCode(text).trim(), [
  ["another character", "```\n~~~\nhidden\n```\nseen", "seen"],
  ["a shorter run", "````\n```\nhidden\n````\nseen", "seen"],
  ["a run with an info string", "```\n```sh\nhidden\n```\nseen", "seen"],
  ["a run indented by four", "```\n    ```\nhidden\n```\nseen", "seen"],
]);
