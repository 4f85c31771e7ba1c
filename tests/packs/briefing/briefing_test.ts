import { briefing } from "../../../lib/packs/briefing/briefing.ts";
import { renderSections } from "../../../lib/text/fit_context.ts";
import { equal, has, lacks } from "../../support/assert.ts";
import { CONFIG, open } from "../../support/scratch.ts";

const NOW = new Date(2026, 2, 5, 0, 30);
const textOf = async (vault) => renderSections((await briefing(vault, NOW)).context);

Deno.test("briefing() says nothing of folders that the vault lacks", async () => {
  const text = await textOf(await open({ "a.md": "" }));
  has(text, "2026-03-05", "needs-review: 0");
  lacks(text, "nbox", "daily", "session", "pending");
});

Deno.test("an item fails alone, and an unreadable note is named", async () => {
  const vault = await open({
    ".obsidian/daily-notes.json": "{",
    "a.md": "#review",
    "b.md": new Uint8Array([0xFF, 0xFE, 97, 0]),
  });
  has(await textOf(vault), "could not be checked (.obsidian/daily-notes.json", "- a.md", "- b.md (not UTF-8");
  equal((await briefing(vault, NOW)).notices.length, 1);
});

Deno.test("briefing() says where the daily note is, or that it is missing", async (t) => {
  const there = { "Inbox/2026-03-05.md": "" };
  const missing = { "Inbox/other.md": "" };
  const german = { [CONFIG]: "language: de" };
  const moved = { [CONFIG]: "briefing: { items: [{ id: daily-note, folder: Inbox }] }" };
  const titled = { [CONFIG]: "briefing: { items: [{ id: daily-note, folder: Inbox, title: Diary }] }" };
  const rows = [
    [there, "Today's daily note is at Inbox/2026-03-05.md."],
    [missing, "Today's daily note is missing; it belongs at Inbox/2026-03-05.md."],
    [{ ...there, ...german }, "Die heutige Tagesnotiz liegt unter Inbox/2026-03-05.md."],
    [{ ...missing, ...german }, "Die heutige Tagesnotiz fehlt; ihr Platz wäre Inbox/2026-03-05.md."],
    [{ ...there, ...moved }, "Today's daily note is at Inbox/2026-03-05.md."],
    [{ ...there, ...titled }, "Diary: the note is at Inbox/2026-03-05.md."],
    [{ ...missing, ...titled }, "Diary: the note is missing; it belongs at Inbox/2026-03-05.md."],
  ];
  for (const [files, sentence] of rows) {
    await t.step(sentence, async () => equal((await textOf(await open(files))).split("\n")[1], sentence));
  }
});

Deno.test("briefing() quotes what the newest entry of the nearest handover leaves for the next session", async () => {
  const vault = await open({
    "AI/SESSION_HANDOVER.md": [
      "## Session: 2026-03-04 9:05",
      "### Done\nSowed",
      "### Next steps\nWater\n\n---",
      "## Session: 2026-03-03 18:00",
      "### Open\nDig",
    ].join("\n"),
    "AI/old/SESSION_HANDOVER.md": "## Session: 2026-03-05\n### Open\nWeed",
  });
  has(await textOf(vault), /\(AI\/SESSION_HANDOVER.md, 2026-03-04 09:05\).*\n> Water$/);
});
