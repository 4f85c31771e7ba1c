import { parseNote } from "../../lib/markdown/parse_note.ts";
import { blocksWith, HIDDEN, proseOf } from "../../lib/markdown/prose.ts";
import { equal } from "../support/assert.ts";
import { testRows } from "../support/rows.ts";

Deno.test("proseOf() hides code, HTML and math, and keeps every offset", () => {
  const note = parseNote("a `b` <i> $c$ d");
  equal(proseOf(note, note.blocks[0]).replaceAll(HIDDEN, "_"), "a ___ ___ ___ d");
});

function textsWith(hint) {
  const note = parseNote("---\na: '@'\n---\n@b\n\nc\n\n    @code\n\n# d@");
  return blocksWith(note, hint).map(({ start, end }) => note.text.slice(start, end));
}

testRows("blocksWith() gives the prose blocks that hold a hint", textsWith, [
  ["a text", "@", ["@b", "# d@"]],
  ["a pattern", /@/g, ["@b", "# d@"]],
  ["a hint that is absent", "%", []],
]);
