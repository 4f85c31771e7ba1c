// Command lines in these tests are text: nothing runs them.
import { readLine } from "../../lib/shell/read_line.ts";
import { isFiltered, isPattern, spell } from "../../lib/shell/words.ts";
import { equal } from "./assert.ts";

const ENVIRONMENT = { HOME: "/home/u", TMPDIR: "/tmp", TEMP: "C:/Temp" };

/** Reads a line that starts in /vault. */
export function readInVault(dialect, line) {
  return readLine(dialect, line, "/vault", ENVIRONMENT);
}

/** A path as a table shows it. Wildcards and lists of unknown values are in ‹›, to tell them from plain text. */
function showPath(path) {
  const text = isPattern(path) ? `‹${spell(path)}›` : spell(path);
  return isFiltered(path) ? `some ${text}` : text;
}

function showEffect({ action, path, recursive, to }) {
  const words = [action, showPath(path)];
  if (to) words.push("to", showPath(to));
  if (recursive === true) words.push("(recursive)");
  if (recursive === "known") words.push("(recursive if a folder)");
  return words.join(" ");
}

/** Gives a function from a line to its effects, each as a phrase such as "delete a (recursive)". */
export function effectsIn(dialect) {
  return (line) => readInVault(dialect, line).commands.flatMap(({ effects }) => effects).map(showEffect);
}

/** Gives a function from a line to its commands, each as its name and its arguments. */
export function commandsIn(dialect) {
  return (line) => readInVault(dialect, line).commands.map(({ name, args }) => [name, ...args.map(spell)]);
}

/** A test with one step for each row of `[claim, input, expected]`. */
export function testTable(name, actual, rows) {
  Deno.test(name, async (t) => {
    for (const [claim, input, expected] of rows) await t.step(claim, () => equal(actual(input), expected));
  });
}
