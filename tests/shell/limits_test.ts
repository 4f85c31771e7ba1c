import { TooComplex } from "../../lib/shell/limits.ts";
import { equal } from "../support/assert.ts";
import { effectsIn, readInVault, testTable } from "../support/shell.ts";

function limitPassed([dialect, line]) {
  try {
    readInVault(dialect, line);
    return undefined;
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
    return [error.limit, error.maximum, error.message];
  }
}

const nest = (open, close, depth) => `${open.repeat(depth)}a${close.repeat(depth)}`;

testTable("limits", limitPassed, [
  ["wrappers nest", ["bash", nest("sudo ", "", 60)], ["depth", 60, "it is nested more than 60 deep"]],
  ["PowerShell's brackets nest", ["powershell", nest("(", ")", 60)], ["depth", 60, "it is nested more than 60 deep"]],
  ["cmd's keywords nest", ["cmd", nest("call ", "", 60)], ["depth", 60, "it is nested more than 60 deep"]],
  ["substitutions are counted before parsing", ["bash", nest("$(", ")", 101)], [
    "depth",
    100,
    "it is nested more than 100 deep",
  ]],
  ["the parser has a limit of its own", ["bash", nest("{ ", "; }", 300)], [
    "depth",
    256,
    "it is nested more than 256 deep",
  ]],
  ["the last command is read", ["cmd", "a&".repeat(20_000)], undefined],
  ["one more is not", ["cmd", "a&".repeat(20_001)], ["commands", 20_000, "it has more than 20000 commands"]],
  ["the last path is read", ["bash", `rm ${"a ".repeat(2000)}`], undefined],
  ["one more path is not", ["bash", `rm ${"a ".repeat(2001)}`], ["paths", 2000, "it changes more than 2000 paths"]],
  ["text has a limit", ["bash", "a".repeat(2_000_001)], [
    "characters",
    2_000_000,
    "it has more than 2000000 characters",
  ]],
]);

Deno.test("a value that keeps doubling becomes unknown", () => {
  equal(effectsIn("bash")(`a=x; ${"a=$a$a; ".repeat(15)} rm $a`), ["delete …"]);
});
