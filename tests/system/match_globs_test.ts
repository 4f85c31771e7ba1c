import { matchGlobs } from "../../lib/system/match_globs.ts";
import { testRows } from "../support/rows.ts";

const PATHS = ["Alt (2020)/a.md", "src/x/A.TS", "Übung/b.md", "src.md", "P/1/Old/c.md"];

testRows("matchGlobs() takes what people write", (globs) => PATHS.filter(matchGlobs(globs)), [
  ["brackets as text", ["alt (2020)/*"], ["Alt (2020)/a.md"]],
  ["any depth, in any case", ["src/**/*.ts"], ["src/x/A.TS"]],
  ["a folder with backslashes, in another Unicode form", [".\\U\u0308bung\\"], ["Übung/b.md"]],
  ["a folder with a wildcard", ["P/*/Old"], ["P/1/Old/c.md"]],
  ["a wildcard that stays in the root", ["*.md"], ["src.md"]],
  ["several at once", ["alt (2020)/*", "src/**/*.ts", ".\\U\u0308bung\\", "P/*/Old"], PATHS.toSpliced(3, 1)],
]);
