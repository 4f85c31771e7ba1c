// Holds the reader's words to Bash's own. The lines are made only of the pieces below, so that nothing but assignments
// and the builtin printf can run: no piece holds a substitution, a redirection or an unquoted separator.
import * as fc from "fast-check";
import { readLine } from "../../lib/shell/read_line.ts";
import { equal } from "../support/assert.ts";
import { scratch, WINDOWS } from "../support/scratch.ts";

const HOME = "/home/u v";
const TEXT = ["a", "Inbox", "é", ".md", "/", "-", "=", ":", "%", "x#"];
const QUOTED = ["''", '""', "'a b'", '"a b"', `'"'`, `"'"`, "'$v'", "'\\'", "'*'", '"~"', '"{a,b}"', '"\\a\\$\\"\\\\"'];
const ESCAPED = ["\\ ", "\\$v", "\\\\", "\\'", '\\"', "\\~", "\\*", "\\{", "\\,", "\\\n"];
const ANSI_C = ["$'a\\tb'", "$'\\x41\\101'", "$'\\''", "$'a\\nb'", "$'\\\\'"];
const VARIABLES = ["${v}", '"$v"', "${w}", '"${w}"', '"a $v b"', "${empty}", '"$empty"', "${HOME}"];
const DEFAULTS = [
  ...["${d:-Inbox}", '"${d:-a b}"', "${d:-a b}", '${d:-"a b"}', "${d-$v}", "${d:-${w:-x}}", "${d:-~/a}", "${v:-x}"],
  ...["${empty:-x}", "${empty-x}", "${v:+x y}", "${empty:+x}", "${empty+x}", "${d:+x}", "${n:=a b}"],
];
const REMOVALS = ["${v%.md}", '"${v%.*}"', '"${v%%.*}"', '"${w#*/}"', "${w##*/}", '"${v%/*}"', '"${v#?}"'];
const BRACES = [
  "{a,b}",
  "{,.bak}",
  "{a,{b,c}d}",
  '{"a b",c}',
  "{'a,b',\\,}",
  "{${v},x}",
  "{1..3}",
  "{08..10}",
  "{c..a}",
];
const NO_BRACES = ["{a}", "{}"];
const PIECES = [TEXT, QUOTED, ESCAPED, ANSI_C, VARIABLES, DEFAULTS, REMOVALS, BRACES, NO_BRACES];
const STARTS = ["", "", "", "", "", "~/", '~"/"', "{~,a}/"];
const VALUES = [
  "a",
  "'a b'",
  "' a  b '",
  "''",
  "Inbox/a.b.md",
  "~/x",
  "a:~/x",
  "{a,b}",
  '"$HOME"/a',
  "$'a\\tb'",
  "a\\ b",
];

const piece = fc.oneof(...PIECES.map((pieces) => fc.constantFrom(...pieces)));
const word = fc.tuple(fc.constantFrom(...STARTS), fc.array(piece, { minLength: 1, maxLength: 3 }))
  .map(([start, pieces]) => start + pieces.join(""));
const value = fc.constantFrom(...VALUES);
const line = fc.tuple(
  value,
  value,
  fc.constantFrom("", "", "v+=.md; ", "w=$v; ", "v=x printf ''; ", "v=b w=$v; "),
  fc.constantFrom("", "", "v=other ", "HOME=/tmp/x "),
  fc.array(word, { minLength: 1, maxLength: 3 }),
).map(([v, w, before, prefix, words]) =>
  `empty=; v=${v}; w=${w}; ${before}${prefix}printf '%s\\0' first ${words.join(" ")}`
);

/** The words that Bash prints for each line. Each runs in a subshell, and without a PATH on which to find a program. */
function wordsOfBash(lines) {
  const folder = scratch();
  const script = `${scratch()}/lines.sh`;
  Deno.writeTextFileSync(script, lines.map((line) => `(${line}\n); printf '\\1'\n`).join(""));
  const { stdout, stderr } = new Deno.Command("/bin/bash", {
    args: ["--norc", "--noprofile", script],
    cwd: folder,
    clearEnv: true,
    env: { HOME, PATH: folder, LC_ALL: "C" },
  }).outputSync();
  equal(new TextDecoder().decode(stderr), "");
  return new TextDecoder().decode(stdout).split("\x01").map((printed) => printed.split("\0").slice(0, -1));
}

// The Bash of macOS is from 2007, and pads no range.
Deno.test("words are expanded as Bash expands them", { ignore: WINDOWS || Deno.build.os === "darwin" }, async () => {
  const lines = await fc.sample(line, { seed: 14, numRuns: 1500 });
  const printed = wordsOfBash(lines);
  const results = lines.map((line, index) => ({
    line,
    bash: printed[index],
    reader: readLine("bash", line, "/vault", { HOME }).commands.at(-1).args.slice(1),
  }));
  const differences = results.filter(({ bash, reader }) => JSON.stringify(bash) !== JSON.stringify(reader));
  equal(differences.sort((a, b) => a.line.length - b.line.length).slice(0, 8), [], `${differences.length} differ`);
});
