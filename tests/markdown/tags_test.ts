import { readProperties } from "../../lib/markdown/frontmatter.ts";
import { parseNote } from "../../lib/markdown/parse_note.ts";
import { inlineTags, propertyTags } from "../../lib/markdown/tags.ts";
import { testRows } from "../support/rows.ts";

testRows("inlineTags() follows Obsidian", (text) => inlineTags(parseNote(text)), [
  ["a tag starts a line or follows a blank", "#a x#b (#c) **#d** `x`#e #f,#g", ["a", "f"]],
  ["a tag has a non-digit, in any script", "#1984 #y1984 #Pru\u0308fen. #a/b", ["y1984", "prüfen", "a/b"]],
  ["tags count in %% but not in HTML, math or links", "%% #a %% <!-- #b --> $x #c y$ [[Note #d]]", ["a"]],
  ["a tag may follow a quote marker", "> x\n>#a", ["a"]],
  ["a colour is no tag, and a dash ends one", '<span style="color: #f0f">x</span> #a—b', ["a"]],
]);

testRows("propertyTags() reads broken YAML tolerantly", (yaml) => propertyTags(readProperties(yaml)), [
  ["a text with commas", "tags: a, b\n", ["a", "b"]],
  ["the key in any case, but not in the singular", "Tags: [A]\ntag: b\n", ["a"]],
  ["after a broken property", "title: x: y\ntags:\n  - a\n", ["a"]],
  ["an unclosed list", 'tags: [a, "#b"\nnext: c\n', ["a", "b"]],
  ["an unclosed list with a comment", "tags: [a,\n  b # c\n", ["a", "b"]],
  ["a list indented with tabs", "tags:\n\t- a\n\t- b\n", ["a", "b"]],
  ["a key that stands twice", "tags: [a]\ntags: [b]\n", ["a", "b"]],
  ["after an unclosed quote", 'title: "open\ntags: [a]\n', ["a"]],
  ["a top-level list has none", "- tags\n", []],
]);
