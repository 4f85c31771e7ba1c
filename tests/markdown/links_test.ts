import { readLinks } from "../../lib/markdown/links.ts";
import { parseNote } from "../../lib/markdown/parse_note.ts";
import { equal } from "../support/assert.ts";
import { testRows } from "../support/rows.ts";

const targetsOf = (text) => readLinks(parseNote(text)).map(({ target }) => target);

testRows("readLinks() looks where Obsidian looks", targetsOf, [
  ["between dollars that are no math", "From $5 [[a]] to $6, [[US$x]] and [[y$]]", ["a", "US$x", "y$"]],
  ["between inline tags, but not in an HTML block", "<div>\n[[no]]\n</div>\n\n<b>[[a]]</b>", ["a"]],
  ["not in a math block", "$$\n[[no]]\n\n- [[no]]\n$$\n[[a]]", ["a"]],
  ["between backticks in different rows", "| ` | b |\n|-|-|\n| [[a]] | ` |\n| [[b]] | ` |", ["a", "b"]],
  ["in a property that is just one link", '---\na: "see [[no]]"\nb: [[no]]\nc: "[x](c.md)"\n---\n', ["c.md"]],
  ["not in broken YAML", '---\na: "[[no]]"\nb: [\n---\n', []],
]);

Deno.test("readLinks() counts lines from the top of the file", () => {
  const links = readLinks(parseNote('---\na: "[[a]]"\n---\n\n[[b]]\n[c](c.md)'));
  equal(links.map(({ line }) => line), [2, 5, 6]);
});
