import { parseOptions } from "../../lib/shell/options.ts";
import { testTable } from "../support/shell.ts";

const parse = (line, settings) => parseOptions(line.split(" "), "o output", settings);

testTable("operands", (line) => parse(line).operands, [
  ["options may stand anywhere", "a -x b --long", ["a", "b"]],
  ["a value is none", "-o a b", ["b"]],
  ["a lone dash is one", "- a", ["-", "a"]],
  ["all after -- is one", "-x -- -y --", ["-y", "--"]],
]);

testTable("operands of a wrapper", (line) => parse(line, { stop: true }).operands, [
  ["options after the first operand are left", "-x a -y", ["a", "-y"]],
  ["a value does not end the options", "-o a -x b", ["b"]],
]);

testTable("an option's value", (line) => parse(line).value("o", "output"), [
  ["is the next argument", "-o a", "a"],
  ["is the rest of a bundle", "-xoa", "a"],
  ["follows a long name", "--output a", "a"],
  ["follows the first equals sign", "--output=a=b", "a=b"],
  ["is the last one given", "-o a -o b", "b"],
  ["is empty at the end of the line", "-o", ""],
  ["is undefined without the option", "a", undefined],
]);

testTable("whether -r is given", (line) => parse(line).has("r", "recursive"), [
  ["in a bundle", "-fr", true],
  ["by its long name", "--recursive", true],
  ["not as a value", "-or", false],
  ["not within a long name", "--force", false],
]);
