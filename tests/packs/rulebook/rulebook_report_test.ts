import { checkRulebook, rulebookReport } from "../../../lib/packs/rulebook/check_rulebook.ts";
import { equal, has } from "../../support/assert.ts";
import { CONFIG, open } from "../../support/scratch.ts";

const LINKED_RULE = {
  "CLAUDE.md": "[[pruefwerkzeuge]]",
  "AI/Regelwerk/pruefwerkzeuge.md": "---\nstatus: pending-review\n---\n",
};

async function report(config, more = {}) {
  const vault = await open({ ...LINKED_RULE, ...more, [CONFIG]: config });
  return rulebookReport(checkRulebook(vault), vault.messages);
}

Deno.test("rulebookReport() keeps the fixed lines to the letter", async (t) => {
  await t.step("a German finding", async () => {
    const line = /^\[klein\] AI\/Regelwerk\/pruefwerkzeuge.md — status: pending-review — Freigabe steht aus$/m;
    has(await report("language: de"), line);
  });
  await t.step("a German warning", async () => {
    has(await report("language: de", { "AGENTS.md": new Uint8Array([0xFF, 0xFE, 97, 0]) }), /^ACHTUNG.*AGENTS.md/m);
  });
  await t.step("the German closing line", async () => {
    const text = await report("language: de\nrulebook: { off: approval }");
    equal(text, "Keine der 10 gelaufenen Prüfungen hat angeschlagen.");
  });
  await t.step("the English closing line", async () => {
    equal(await report("rulebook: { off: approval }"), "None of the 10 checks that ran found anything.");
  });
});

Deno.test("rulebookReport() counts the findings with real plurals", async (t) => {
  const rows = [
    ["en", {}, "1 finding from 11 checks."],
    ["en", { "CLAUDE.local.md": "[[Gone]]" }, "2 findings from 11 checks."],
    ["de", {}, "1 Befund aus 11 Prüfungen."],
    ["de", { "CLAUDE.local.md": "[[Gone]]" }, "2 Befunde aus 11 Prüfungen."],
  ];
  for (const [language, more, line] of rows) {
    await t.step(line, async () => equal((await report(`language: ${language}`, more)).split("\n").at(-1), line));
  }
});
