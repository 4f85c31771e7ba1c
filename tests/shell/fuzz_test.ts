import { assert, equal, lacks } from "../support/assert.ts";
import { testProperty, textsFrom } from "../support/fuzz.ts";
import { ask, guardedVault } from "../support/guard.ts";

const PIECES =
  "rm ri -r Inbox git cmd /c bash -c find xargs powershell cd $ $( ${ ( ) { } @{ @' '@ @\" ' \" ` \\ | ; & , < << > # <# [ ] :: .x = * % for in do -";
const LINES = { seed: 5, runs: 1500, inputs: [textsFrom(PIECES)] };

const vault = await guardedVault();

for (const [tool, escapedQuote] of [["Bash", `'\\''`], ["PowerShell", "''"]]) {
  testProperty(`any line of ${tool} is read to its end`, LINES, async (line) => {
    lacks((await ask(vault, tool, line)).text, "could not be checked");
  });

  testProperty(`any line of ${tool} is harmless inside quotes`, LINES, async (line) => {
    equal((await ask(vault, tool, `echo '${line.replaceAll("'", escapedQuote)}'`)).decision, "silent");
  });

  testProperty(`no line of ${tool} hides the command before it`, LINES, async (line) => {
    assert.notEqual((await ask(vault, tool, `git reset --hard\n${line}`)).decision, "silent");
  });
}
