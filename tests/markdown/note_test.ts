import { anchorTest, readAnchors } from "../../lib/markdown/anchors.ts";
import { readProperties } from "../../lib/markdown/frontmatter.ts";
import { readLinks } from "../../lib/markdown/links.ts";
import { parseNote } from "../../lib/markdown/parse_note.ts";
import { inlineTags, propertyTags } from "../../lib/markdown/tags.ts";
import { equal } from "../support/assert.ts";

function cases(name, read, rows) {
  Deno.test(name, () => {
    for (const [input, expected] of rows) equal(read(input), expected, JSON.stringify(input));
  });
}

cases("inlineTags() follows Obsidian", (text) => inlineTags(parseNote(text)), [
  ["#a x#b (#c) **#d** `x`#e #f,#g", ["a", "f"]],
  ["#1984 #y1984 #Pru\u0308fen. #a/b", ["y1984", "prüfen", "a/b"]],
  ["%% #a %% <!-- #b --> $x #c y$ [[Note #d]]", ["a"]],
  ["> x\n>#a", ["a"]],
  ['<span style="color: #f0f">x</span> #a—b', ["a"]],
]);

cases("propertyTags() reads broken YAML tolerantly", (yaml) => propertyTags(readProperties(yaml)), [
  ["tags: a, b\n", ["a", "b"]],
  ["Tags: [A]\ntag: b\n", ["a"]],
  ["title: x: y\ntags:\n  - a\n", ["a"]],
  ['tags: [a, "#b"\nnext: c\n', ["a", "b"]],
  ["tags: [a,\n  b # c\n", ["a", "b"]],
  ["tags:\n\t- a\n\t- b\n", ["a", "b"]],
  ["tags: [a]\ntags: [b]\n", ["a", "b"]],
  ['title: "open\ntags: [a]\n', ["a"]],
  ["- tags\n", []],
]);

cases("readLinks() follows Obsidian", (text) => readLinks(parseNote(text)).map(({ target }) => target), [
  ["[[a]b]] [[https://x]] \\[[no]] [[]] [x](mailto:a) [x](bare space.md) a](b.md)", ["a]b", "https://x"]],
  ["[[a#`b` c]] [![x](p.png)](n.md) [`x`](c.md)", ["a#`b` c", "p.png", "n.md", "c.md"]],
  ["From $5 [[a]] to $6, [[US$x]] and [[y$]]", ["a", "US$x", "y$"]],
  ["<div>\n[[no]]\n</div>\n\n<b>[[a]]</b>", ["a"]],
  ["$$\n[[no]]\n\n- [[no]]\n$$\n[[a]]", ["a"]],
  ["| ` | b |\n|-|-|\n| [[a]] | ` |\n| [[b]] | ` |", ["a", "b"]],
  ['---\na: "see [[no]]"\nb: [[no]]\nc: "[x](c.md)"\n---\n', ["c.md"]],
  ['---\na: "[[no]]"\nb: [\n---\n', []],
]);

const exists = anchorTest(readAnchors(parseNote(
  "# A: b?\n> ## Quoted\n### C\n## C\n### D\n# `Code` Übung\n\nx ^One\ny ^Two\n\n- i ^item\n  - j\n",
)));
cases("anchorTest() matches headings and blocks", (fragment) => exists(fragment.split("#")), [
  ["a b", true],
  ["Quoted", true],
  ["code U\u0308bung", true],
  ["A b#C#D", true],
  ["D#C", false],
  ["^one", false],
  ["^TWO", true],
  ["^item", true],
]);
