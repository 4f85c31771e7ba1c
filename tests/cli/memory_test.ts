import { has } from "../support/assert.ts";
import { remembering } from "../support/memory.ts";
import { CONFIG } from "../support/scratch.ts";

Deno.test("with `language: de`, the memory commands speak German", async (t) => {
  const { root, talk, cli } = await remembering({ [CONFIG]: "language: de" });
  await talk("s", [["Welche Pumpe?", "Die von Gardena."]]);
  const rows = [
    [["learn", "Lärche hält"], "Als learning-1 gespeichert."],
    [["learn", "Lärche hält"], "Schon als learning-1 bekannt."],
    [["learn", "x", "--confidence", "2"], "die Konfidenz muss"],
    [["list"], /^1 Session\ns .* offen +1 Runde .*\n1 Erkenntnis\n/],
    [["show", "s"], /Gefragt: Welche Pumpe\?[^]*## Nutzer/],
    [["show", "1"], "(note, Konfidenz 1)"],
    [["show", "niemand"], "es gibt keine Session oder Erkenntnis namens niemand"],
    [["search", "Zebra"], "Nichts gefunden."],
    [["export", `${root}/Memory`], "2 Notizen nach"],
    [["import", `${root}/Memory`], "dort liegt kein Transkript"],
    [["forget", "s"], "1 Session und 0 Erkenntnisse vergessen."],
  ];
  for (const [words, expected] of rows) {
    await t.step(`${words[0]} says ${expected}`, async () => {
      const { stdout, stderr } = await cli(...words);
      has(stdout + stderr, expected);
    });
  }
});
