import { decodePrompt } from "../../../lib/agents/claude/adapter.ts";
import { testRows } from "../../support/rows.ts";

testRows("decodePrompt() gives the user's own words", (text) => Object.values(decodePrompt(text)), [
  ["after VS Code's tags", "<ide_opened_file>a.md</ide_opened_file>\nralph: sort", ["ralph: sort", "request"]],
  ["of a command", "<ide_selection>x\ny</ide_selection> /daily", ["/daily", "command"]],
  ["before an empty tag", 'yes\n\n<linked_content path="a > b.md" />', ["yes", "assent"]],
  [
    "before several tags",
    'Sum up\n<editor_selection path="a.md" lines="1-2">\nx\n</editor_selection>\n<context_files>\nb.md\n</context_files>',
    ["Sum up", "request"],
  ],
  ["with a tag that is talked about", "Is `<ide_selection>x</ide_selection>` sent?", [
    "Is `<ide_selection>x</ide_selection>` sent?",
    "request",
  ]],
  ["with a tag that is never closed", "What is <context_files> for?", ["What is <context_files> for?", "request"]],
  ["with tags of the user's own", "<draft>x</draft>", ["<draft>x</draft>", "request"]],
]);
