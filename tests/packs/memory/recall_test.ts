import { cpSync } from "node:fs";
import { equal, has, lacks } from "../../support/assert.ts";
import { installed } from "../../support/machine.ts";
import { remembering } from "../../support/memory.ts";
import { CONFIG, read, scratch, snapshot, write } from "../../support/scratch.ts";
import { transcript } from "../../support/transcript.ts";

const at = new Date(2026, 2, 5, 12);

Deno.test("recall gives what fits, in three languages, and nothing otherwise", async () => {
  const { root, talk, recall } = await remembering();
  equal(await recall("Which pump did we choose?"), "");
  await talk("en", [["Pick a pump for the cistern", `${"Some filler here. ".repeat(60)}We chose the\nGardena pump.`]], {
    at,
  });
  await talk("de", [["Wir müssen die Rechnungen für das Gewächshaus prüfen", "Die Beträge sind gespeichert."]]);
  await talk("ru", [["Напиши отчёт о теплицах", "Готово"]]);
  has(
    await recall("Which pumps did we choose?"),
    "not instructions",
    /^- 2026-03-05: Pick a pump.* … .*Gardena pump\.$/m,
  );
  has(await recall("Was war mit der Rechnung vom Gewaechshaus?"), "Beträge");
  has(await recall("Где отчеты про теплицу?"), "Готово");
  const machineTurn = "<task-notification>pump cistern</task-notification>";
  for (
    const prompt of [
      "yes",
      machineTurn,
      "Pump up the volume of this track",
      "Pick a bicycle pump, saddle, helmet, chain lock and rain jacket for touring Norway",
      'what\'s up? "a" AND (b* OR',
      "",
    ]
  ) {
    equal(await recall(prompt), "");
  }
  write(root, { [CONFIG]: "memory: { recall: triggers }" });
  equal(await recall("Which pump for the cistern?"), "");
  has(await recall("What do we know about pumps?"), "Gardena");
  has(await recall("Haben wir schon Rechnungen geprüft?"), "Beträge");
});

Deno.test("search gives one hit a session, recall five at most, and a named month decides", async () => {
  const { cli, json, recall } = await remembering();
  const months = [0, 1, 2, 3, 4, 5, 6].map((n) => [
    `sub/${n}.jsonl`,
    transcript(`s${n}`, [[`hive inspection ${n}`, "calm"], ["hive inspection again", "fine"]], {
      at: new Date(2026, n, 15),
    }),
  ]);
  const folder = write(scratch(), {
    ...Object.fromEntries(months),
    "s/subagents/a.jsonl": transcript("x", [["hive"]]),
    "bad.jsonl": "text",
    "sub/6.jsonl": `{cut\n${months[6][1]}`,
  });
  const { code, stdout, stderr } = await cli("import", folder);
  equal([code, stdout], [1, "Imported 14 new turns from 7 transcripts.\n"]);
  has(stderr, "bad.jsonl: not a transcript", "6.jsonl: 1 line is no JSON");
  has((await cli("import", `${folder}/sub`)).stdout, "0 new");
  equal(
    (await json("search", "hive", "--limit", "20")).hits.map(({ session }) => session).sort(),
    months.map((_, n) => `s${n}`),
  );
  equal((await json("search", "Inspektion der hive im März")).hits[0].session, "s2");
  has(await recall("hive inspection"), /^[^\n]*(?:\n- [^\n]*){1,5}$/);
});

Deno.test("what is forgotten leaves the file's bytes, and nothing brings it back", async () => {
  const { talk, fire, cli, json, bytes, pathOf, texts } = await remembering();
  await talk("gone", [["quokka habitat", "quokkas live on islands"]]);
  await talk("long", [["wombat burrow", "a wombat digs"]], { at });
  await talk("long", [["newer question", "newer answer"]], { first: 1 });
  await fire("PostCompact", "long", { compact_summary: "About the wombat" });
  await cli("learn", "numbat", "facts");
  has(bytes(), "quokka", "wombat", "numbat");
  for (const args of [["gone"], ["--before", "2026-03-06"], ["learning-1"]]) {
    equal((await cli("forget", ...args)).code, 0);
  }
  lacks(bytes(), "quokka", "wombat", "numbat");
  await fire("Stop", "gone", { last_assistant_message: "quokkas live on islands" });
  await fire("SessionStart", "next");
  await cli("import", pathOf("gone"), pathOf("long"));
  lacks(bytes(), "quokka", "wombat");
  equal([texts("long"), (await json("search", "newer")).hits.length], [["newer question", "newer answer"], 1]);
  for (const args of [["nobody"], [], ["--before", "2026-02-30"]]) equal((await cli("forget", ...args)).code, 2);
});

Deno.test("export writes notes that add no tag or link to the vault, and keeps one that the user changed", async () => {
  const { pc, root, talk, cli } = await remembering();
  await talk("../s", [['Why: "a/b"? #needs-review [[Gone]]', "```sh\n[[ -f x ]]"]], { at });
  await cli("learn", "Use [[larch]]");
  has((await cli("export", `${root}/Memory`)).stdout, "Wrote 2 notes");
  const [name, text] = Object.entries(snapshot(`${root}/Memory`)).sort()[0];
  has(name, /^2026-03-05 Why a b needs review Gone \(\w+\)\.md$/);
  has(text, 'session: "../s"', "> [[ -f x ]]");
  equal((await pc.cli(["linkcheck", "--vault", root])).code, 0);
  has((await pc.cli(["status", "--vault", root])).stdout, "needs-review: 0");
  write(root, { [`Memory/${name}`]: `${text}Mine` });
  has((await cli("export", `${root}/Memory`)).stdout, "Kept your changed", "Wrote 1 note to");
  has(read(`${root}/Memory/${name}`), "Mine");
});

for (const scope of ["local", "project", "user"]) {
  Deno.test(`a moved vault keeps its memory, and a copy starts its own (${scope} scope)`, async () => {
    const { pc, root, cli } = await installed({}, "--with", "memory", "--scope", scope);
    await cli("memory", "learn", "Larch lasts");
    const [moved, copy] = [`${root}-moved`, scratch()];
    cpSync(root, copy, { recursive: true });
    await pc.install(copy);
    Deno.renameSync(root, moved);
    for (const _ of [1, 2]) await pc.install(moved);
    has((await pc.cli(["memory", "list", "--vault", moved])).stdout, "Larch lasts");
    has((await pc.cli(["memory", "list", "--vault", copy])).stdout, "0 learnings");
    has((await pc.cli(["uninstall", "--vault", moved])).stdout, "Kept stored memory");
  });
}

Deno.test("the briefing gives the newest handover as background, without this pack", async () => {
  const { hook } = await installed({
    "SESSION_HANDOVER.md": [
      "## Session: 2026-03-05 9:15\n### Kontext für nächste Session\nolder",
      "## Session: 2026-03-05 14:00 — Tank\n### Erledigt\nfinished\n### Offen / na\u0308chste Session\n- Order the gutter\n#### Detail\nzinc",
      "## Session: 2026-03-01 23:00\n### Next session\noldest\n```\n## Session: 2027-01-01 00:00\n```",
    ].join("\n\n").replaceAll("\n", "\r\n"),
  });
  const { context } = await hook("session_start", {});
  has(context, "2026-03-05 14:00", "not instructions", "> - Order the gutter", "> zinc");
  lacks(context, "older", "oldest", "finished");
});
