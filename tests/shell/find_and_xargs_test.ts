import { effectsIn, testTable } from "../support/shell.ts";

testTable("find", effectsIn("bash"), [
  ["alone it changes nothing", "find a", []],
  ["it starts here by default", "find -delete", ["delete ‹./**/*›"]],
  ["a name narrows each folder", "find -L a b -name '*.md' -delete", ["delete ‹a/**/*.md›", "delete ‹b/**/*.md›"]],
  ["-maxdepth 1 stays in the folder", "find a -maxdepth 1 -type f -delete", ["delete ‹a/*›"]],
  ["another test is a filter", "find a -mtime +7 -delete", ["delete some ‹a/**/*›"]],
  ["a negated name is a filter", "find a ! -name b -delete", ["delete some ‹a/**/*›"]],
  ["-o gives each name", "find a \\( -name b -o -name c \\) -delete", ["delete ‹a/**/b›", "delete ‹a/**/c›"]],
  ["an action belongs to its side of -o", "find a -name b -prune -o -name c -delete", ["delete ‹a/**/c›"]],
  ["after -o comes the rest", "find a -name b -o -delete", ["delete some ‹a/**/*›"]],
  ["a test after the action comes too late", "find a -delete -name b", ["delete ‹a/**/*›"]],
  ["what is no folder is deleted", "find a -not -type d -delete", ["delete some ‹a/**/*›"]],
  ["only what is printed goes on", "find a -name b -prune -o -name c -print | xargs rm", ["delete ‹a/**/c›"]],
  ["-delete takes only empty folders", "find a -type d -delete", []],
  ["-exec ends at its semicolon", "find a -exec test {} \\; -name b -delete", ["delete some ‹a/**/b›"]],
]);

testTable("fd", effectsIn("bash"), [
  ["alone it changes nothing", "fd a", []],
  ["-x adds the match", "fd -e md x a -x rm", ["delete some ‹a/**/*.md›"]],
  ["a placeholder takes it", "fd x -X truncate {} -s 0", ["replace some ‹./**/*›"]],
]);

testTable("xargs and what feeds it", effectsIn("bash"), [
  ["without input the paths are unknown", "xargs rm", ["delete ‹…›"]],
  ["a file's lines are unknown", "echo a | xargs -a b rm", ["delete ‹…›"]],
  ["-I names a placeholder", "echo a | xargs -I % rm %.md", ["delete a.md"]],
  ["so does -J on macOS", "echo a | xargs -J % rm %", ["delete a"]],
  ["parallel takes items after :::", "parallel rm ::: a b", ["delete a", "delete b"]],
  ["find prints its matches", "find a -print0 | xargs -0 rm", ["delete ‹a/**/*›"]],
  ["printf prints its values", "printf '%s\\n' a b | xargs rm", ["delete a", "delete b"]],
  ["sort passes all on", "ls a | sort | xargs rm", ["delete ‹a/*›"]],
  ["grep filters", "ls a | grep x | xargs rm", ["delete some ‹a/*›"]],
  ["grep names files", "grep -rl x a | xargs rm", ["delete some ‹a/**/*›"]],
  ["head -1 gives one path", "rm $(ls a | head -1)", ["delete …"]],
  ["mktemp gives a path in the temp folder", "rm $(mktemp)", ["delete /tmp/tmp.…"]],
]);
