import * as words from "../../lib/shell/words.ts";
import { equal } from "../support/assert.ts";
import { CHECKOUT, snapshot } from "../support/scratch.ts";
import { testTable } from "../support/shell.ts";

const glob = words.withWildcards;
const filtered = (text) => words.someOf([glob(text)])[0];

testTable("fits", ([pattern, text]) => words.fits(pattern, text), [
  ["a star takes part of a name", [glob("a*.md"), "abc.md"], true],
  ["a star takes no slash", [glob("*"), "a/b"], false],
  ["a question mark takes one character", [glob("a?"), "ab"], true],
  ["a question mark needs one", [glob("a?"), "a"], false],
  ["two stars take many folders", [glob("**/c"), "a/b/c"], true],
  ["two stars take none", [glob("**/c"), "c"], true],
  ["an unknown value takes part of a name", [`${words.UNKNOWN}.md`, "a.md"], true],
  ["a filter may let it through", [filtered("*"), "a"], true],
  ["a plain star is text", ["*", "a"], false],
  ["many stars take no long time", [glob(`${"*a".repeat(50)}b`), "a".repeat(200)], false],
]);

testTable("questions about a word", ([question, word]) => question(word), [
  ["a plain star is literal", [words.isLiteral, "*"], true],
  ["an unknown value is not literal", [words.isLiteral, words.UNKNOWN], false],
  ["an unknown value is no pattern", [words.isPattern, words.UNKNOWN], false],
  ["a list of them is a pattern", [words.isPattern, words.UNKNOWN_LIST], true],
  ["a plain path is never filtered", [words.isFiltered, filtered("a")], false],
  ["a filtered pattern may take fewer", [words.mayTakeFewer, filtered("*")], true],
  ["a plain pattern takes all", [words.mayTakeFewer, glob("*")], false],
  ["a/*.md has a wildcard name", [words.hasWildcardName, glob("a/*.md")], true],
  ["*/a.md has none", [words.hasWildcardName, glob("*/a.md")], false],
  ["*.MD may match notes", [words.mayMatchNotes, filtered("*.MD")], true],
  ["a* may match notes", [words.mayMatchNotes, glob("a*")], true],
  ["*.txt may not", [words.mayMatchNotes, glob("*.txt")], false],
  ["a/*.md is only a wildcard", [words.isWildcardOnly, filtered("a/*.md")], true],
  ["a*.md is more", [words.isWildcardOnly, glob("a*.md")], false],
  ["a/**/* takes everything below", [words.takesEverythingBelow, glob("a/**/*")], true],
  ["a/* does not", [words.takesEverythingBelow, glob("a/*")], false],
]);

testTable("taking a word apart", ([part, word]) => part(word), [
  ["spell shows wildcards and hides a filter", [words.spell, filtered("**/[ab]*")], "**/?*"],
  ["the last name follows either slash", [words.lastName, "a/b\\c/"], "c"],
  ["the last name follows two stars", [words.lastName, glob("a/**/b")], "b"],
  ["names lose the two stars and the filter", [words.namesInPath, filtered("a/**/b")], ["a", "b"]],
  ["a filter can be taken off", [words.withoutFilter, filtered("*")], glob("*")],
  ["the extension goes with the filter", [words.withoutNoteExtension, filtered("a*.md")], glob("a*")],
  ["the final star goes with the two before it", [words.withoutFinalStar, glob("a/**/*")], "a/"],
]);

testTable("inFolder", ([folder, path]) => words.inFolder(folder, path), [
  ["joins relative paths", ["a", "b"], "a/b"],
  ["adds nothing at the start", ["", "b"], "b"],
  ["leaves a drive alone", ["a", "C:\\b"], "C:\\b"],
  ["leaves an unknown start alone", ["a", words.UNKNOWN], words.UNKNOWN],
]);

testTable("combine", words.combine, [
  ["gives every way", [["a", "b"], ["1", "2"]], ["a1", "a2", "b1", "b2"]],
  ["gives up on too many", Array(11).fill(["a", "b"]), [words.UNKNOWN_LIST]],
]);

Deno.test("only words.ts holds the characters of the marks", () => {
  const mark = /\\uE00[\da-f]|[\uE000-\uE00F]/i;
  const holders = Object.entries(snapshot(`${CHECKOUT}/lib`)).filter(([, text]) => mark.test(text));
  equal(holders.map(([path]) => path), ["shell/words.ts"]);
});
