import { parseNote } from "../../lib/markdown/parse_note.ts";
import { commentRanges } from "../../lib/markdown/prose.ts";
import { testRows } from "../support/rows.ts";

const commentsOf = (text) => commentRanges(parseNote(text)).map(([start, end]) => text.slice(start, end));

testRows("commentRanges() follows Obsidian", commentsOf, [
  ["a comment within a line", "a %%b%% c", ["%%b%%"]],
  ["one that starts its line spans blocks", "%%\na\n\nb %% c", ["%%\na\n\nb "]],
  ["another may follow its closer", "%%\na %% b %%c%%", ["%%\na ", "%%c%%"]],
  ["unclosed, it runs to the end", "> %% a\n\nb", ["%% a\n\nb"]],
  ["one that starts within a line spans no lines", "a %% b\nc %%", []],
  ["marks in code do not count", "`%%a%%`", []],
]);
