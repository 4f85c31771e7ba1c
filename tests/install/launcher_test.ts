import { has } from "../support/assert.ts";
import { DENO, edited, installed } from "../support/machine.ts";
import { WINDOWS } from "../support/scratch.ts";

Deno.test("the text of --checker stays text in the launcher", async () => {
  // Wine's cmd ignores the code page that a batch file sets.
  const words = ["a b", "$(echo x)", "%PATH%", "x&y", "it's", WINDOWS ? ";|" : "ü;|"];
  const script = { "c.js": "console.log('[x] ' + JSON.stringify(Deno.args.slice(0, -2)))" };
  const checker = `"${DENO}" run c.js ${words.map((word) => `"${word}"`).join(" ")}`;
  const { hook } = await installed(script, "--checker", checker);
  has((await hook("rulebook_after_edit", edited("CLAUDE.md"))).context, JSON.stringify(words));
});
