import { withLanguage } from "../../lib/install/starter_config.ts";
import { assert } from "../support/assert.ts";
import { testRows } from "../support/rows.ts";

testRows("the language is set", (text) => withLanguage(text, "de"), [
  ["in an empty config", "# language: en\n", "# language: en\nlanguage: de\n"],
  ["in flow style", "# {a}\n{ links: { after_edit: off } }\n", "# {a}\n{ language: de, links: { after_edit: off } }\n"],
  ["in JSON", '{"language": "en"}', '{"language": de}'],
  ["in an empty mapping", "{}", "{ language: de,}"],
  ["where all is indented", "  links: {}\n", "  language: de\n  links: {}\n"],
  ["before the document's end", "---\nlinks: {}\n...\n", "---\nlanguage: de\nlinks: {}\n...\n"],
  [
    "and not in a text that looks like it",
    "prompt: { rules: 'language: en' }",
    "prompt: { rules: 'language: en' }\nlanguage: de\n",
  ],
  ["after a BOM, with CRLF", "\uFEFFlinks: {}\r\n", "\uFEFFlinks: {}\r\nlanguage: de\r\n"],
]);

Deno.test("a config that is no valid YAML is refused", () => {
  assert.throws(() => withLanguage("a: [", "de"), /cannot be set/);
});
