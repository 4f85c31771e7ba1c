import { survey } from "../../../lib/packs/briefing/survey.ts";
import { equal } from "../../support/assert.ts";
import { CONFIG, open, WINDOWS } from "../../support/scratch.ts";

const NOW = new Date(2026, 2, 5, 0, 30);
const notesOf = async (vault) =>
  Object.fromEntries((await survey(vault, NOW)).items.map(({ id, notes }) => [id, notes]));
const PENDING = "---\nstatus: pending-review\n---\n";

Deno.test("survey() answers the six built-in items", async () => {
  const vault = await open({
    "inbox/2026-03-05.md": "---\nType: Daily\n---\n",
    "inbox/sub/a.MD": "type: daily",
    "inbox/a.png": "",
    "Inbox-alt/b.md": "#review",
    "done.md": "#review #review-done",
    "Import/x.md": "#needs-review",
    "_index/x.md": "#needs-review",
    "deep/Import/x.md": "#needs-review",
    "deep/node_modules/x.md": "#needs-review",
    "AI/Regelwerk/r.md": PENDING,
    ".claude/rules/r.md": `${PENDING}#needs-review`,
    "other.md": PENDING,
    "AI/sessions/2026-03-05.md": "",
    "AI/sessions/2026-03-05 b.md": "",
    "AI/sessions/2026-03-04.md": "",
  });
  equal(await notesOf(vault), {
    "daily-note": ["inbox/2026-03-05.md"],
    "inbox": ["inbox/sub/a.MD"],
    "needs-review": ["deep/Import/x.md"],
    "review": ["Inbox-alt/b.md"],
    "pending-review": ["AI/Regelwerk/r.md", ".claude/rules/r.md"],
    "sessions": ["AI/sessions/2026-03-05 b.md", "AI/sessions/2026-03-05.md"],
  });
});

Deno.test("the daily note is where Obsidian's settings put it", async (t) => {
  const rows = [
    [{}, "2026-03-05.md"],
    [{ folder: "/Tage/", format: "YYYY/MMMM/DD.MM.YYYY dddd" }, "Tage/2026/März/05.03.2026 Donnerstag.md"],
    [{ format: "gggg-[W]ww/DDDD-E Do" }, "2026-W10/064-4 5th.md"],
  ];
  for (const [settings, path] of rows) {
    await t.step(path, async () => {
      const vault = await open({ ".obsidian/daily-notes.json": JSON.stringify(settings), [path]: "" });
      equal((await notesOf(vault))["daily-note"], [path]);
    });
  }
});

Deno.test("the config replaces, adds and removes items", async () => {
  const notes = await notesOf(
    await open({
      [CONFIG]: `briefing:
        off: [review, sessions, pending-review, needs-review]
        items:
          - { id: inbox, folder: Import, without_tag: "#erledigt" }
          - { id: daily-note, folder: Journal }
          - { id: due, tag: prüfen, property: { fällig: "{date}", done: false } }`,
      "Import/a.md": "",
      "Import/b.md": "#Erledigt",
      "Journal/2026-03-05.md": "",
      "c.md": "---\nfällig: 2026-03-05\ndone: false\n---\n#PRU\u0308FEN",
      "d.md": "---\nfällig: 2026-03-06\ndone: false\n---\n#prüfen",
    }),
  );
  equal(notes, { "daily-note": ["Journal/2026-03-05.md"], "inbox": ["Import/a.md"], "due": ["c.md"] });
});

Deno.test("what Obsidian's Excluded files hides is not counted", async (t) => {
  const notes = {
    "Old/a.md": "#review",
    "Older.md": "#review",
    "Gru\u0308n/b.md": "#review",
    "x/c.draft.md": "#review",
  };
  const rows = [
    ["a folder", ["old/"], ["Gru\u0308n/b.md", "Older.md", "x/c.draft.md"]],
    ["the start of a path", ["Old", "Grün/", " "], ["x/c.draft.md"]],
    ["a pattern, but none that is broken", ["/\\.DRAFT\\./", "/^(old|grü)/", "/(/"], []],
  ];
  for (const [step, userIgnoreFilters, expected] of rows) {
    await t.step(step, async () => {
      const vault = await open({ ...notes, ".obsidian/app.json": JSON.stringify({ userIgnoreFilters }) });
      equal((await notesOf(vault)).review, expected);
    });
  }
  await t.step("settings that cannot be read are named", async () => {
    const { unreadable } = await survey(await open({ ".obsidian/app.json": "{" }), new Date());
    equal(unreadable, [{ path: ".obsidian/app.json", reason: "not valid JSON" }]);
  });
});

Deno.test("an item's folder may be a link to another folder of the vault", { ignore: WINDOWS }, async () => {
  const vault = await open({ "Eingang/a.md": "" });
  Deno.symlinkSync("Eingang", `${vault.root}/Inbox`);
  equal((await notesOf(vault)).inbox, ["Eingang/a.md"]);
});
