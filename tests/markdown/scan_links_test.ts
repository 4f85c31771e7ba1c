import { readLinks } from "../../lib/markdown/links.ts";
import { parseNote } from "../../lib/markdown/parse_note.ts";
import { testRows } from "../support/rows.ts";

const targetsOf = (text) => readLinks(parseNote(text)).map(({ target }) => target);

testRows("links are written as in Obsidian", targetsOf, [
  [
    "odd wikilinks count, but escaped, empty, external and malformed links do not",
    "[[a]b]] [[https://x]] \\[[no]] [[]] [x](mailto:a) [x](bare space.md) a](b.md)",
    ["a]b", "https://x"],
  ],
  [
    "a link may hold code or an image",
    "[[a#`b` c]] [![x](p.png)](n.md) [`x`](c.md)",
    ["a#`b` c", "p.png", "n.md", "c.md"],
  ],
  ["the shown text is left out", "![[ a |b]]", ["a"]],
  ["so is the backslash of a table's bar", "[[a\\|b]]", ["a"]],
  ["a destination in angle brackets may hold blanks", "[x](<a b.md>)", ["a b.md"]],
  ["a destination may hold parentheses", "[x](a(1).md)", ["a(1).md"]],
  ["a title is left out", '[x](a.md "b")', ["a.md"]],
]);
