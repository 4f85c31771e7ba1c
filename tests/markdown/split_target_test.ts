import { splitTarget } from "../../lib/markdown/split_target.ts";
import { testRows } from "../support/rows.ts";

testRows("splitTarget() splits a wikilink", (target) => splitTarget({ target, style: "wiki" }), [
  ["a bare name", "a", { path: "a", fragment: [] }],
  ["nested headings, trimmed and without empty ones", "a # b##c", { path: "a", fragment: ["b", "c"] }],
  ["a block of the note itself", "#^id", { path: "", fragment: ["^id"] }],
  ["nothing is decoded", "a%20b#c%20d", { path: "a%20b", fragment: ["c%20d"] }],
]);

testRows("splitTarget() decodes a Markdown link", (target) => splitTarget({ target, style: "markdown" }), [
  ["percent escapes", "%C3%BC.md#a%20b", { path: "ü.md", fragment: ["a b"] }],
  ["an encoded hash does not split", "a%23b", { path: "a#b", fragment: [] }],
  ["backslash escapes", "a\\(1\\).md", { path: "a(1).md", fragment: [] }],
  ["a literal percent sign stays", "100%ab.md", { path: "100%ab.md", fragment: [] }],
]);
