import { readAnchors } from "../../lib/markdown/anchors.ts";
import { readProperties } from "../../lib/markdown/frontmatter.ts";
import { readLinks } from "../../lib/markdown/links.ts";
import { parseNote } from "../../lib/markdown/parse_note.ts";
import { commentRanges } from "../../lib/markdown/prose.ts";
import { inlineTags } from "../../lib/markdown/tags.ts";
import { equal, has } from "../support/assert.ts";
import { testProperty, textsFrom } from "../support/fuzz.ts";

const NOTES = {
  seed: 4,
  runs: 3000,
  inputs: [textsFrom('--- ---\n a: b [[ ]] [ ]( ) ` ``` # ^ | \\ $ $$ <!-- --> <b> %% > - \t " ü 🙂')],
};

function factsOf(text) {
  const note = parseNote(text);
  return [readLinks(note), inlineTags(note), readAnchors(note), commentRanges(note), readProperties(note.yaml)];
}

testProperty("any note gives the same facts with CRLF", NOTES, (text) => {
  equal(factsOf(text.replaceAll("\n", "\r\n")), factsOf(text));
});

testProperty("any note's wikilinks stand in the lines that they give", NOTES, (text) => {
  const note = parseNote(text);
  const inBody = readLinks(note).filter((link) => link.style === "wiki" && link.offset >= note.bodyStart);
  for (const { target, line } of inBody) has(text.split("\n")[line - 1], target);
});
