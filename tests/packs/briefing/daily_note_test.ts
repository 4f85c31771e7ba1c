import { survey } from "../../../lib/packs/briefing/survey.ts";
import { equal } from "../../support/assert.ts";
import { fixture, open } from "../../support/scratch.ts";

const DAILY = ".obsidian/daily-notes.json";
const PERIODIC = ".obsidian/plugins/periodic-notes/data.json";
const json = JSON.stringify;

async function dailyItem(files, today = "2026-03-05") {
  return (await survey(await open(files), new Date(`${today}T00:30`))).items.find(({ id }) => id === "daily-note");
}

for (
  const { name, today, files, dailyNote } of fixture("cases/daily-notes.jsonl").trim().split("\n").map((line) =>
    JSON.parse(line)
  )
) {
  Deno.test(`daily note case ${name}`, async () => equal((await dailyItem(files, today)).notes, [dailyNote]));
}

Deno.test("today's daily note is found", async (t) => {
  const old = { [PERIODIC]: json({ daily: { enabled: true, folder: "P" } }), [DAILY]: json({ folder: "D" }) };
  const sets = [{ id: "Home", day: { enabled: true, folder: "H" } }, {
    id: "Work",
    day: { enabled: true, folder: "W", format: "DD" },
  }];
  const rows = [
    ["in the root, without settings", {}, "2026-03-05.md"],
    ["by a day's name in Chinese", { [DAILY]: json({ format: "YYYY-MM-DD dddd" }) }, "2026-03-05 星期四.md"],
    ["by the week's ordinal", { [DAILY]: json({ format: "Wo/DD" }) }, "10th/05.md"],
    ["by Periodic Notes", old, "P/2026-03-05.md"],
    ["where Daily Notes has put it beside that", old, "D/2026-03-05.md"],
    [
      "by the active set of its version 1",
      { [PERIODIC]: json({ activeCalendarSet: "Work", calendarSets: sets }) },
      "W/05.md",
    ],
  ];
  for (const [step, files, path] of rows) {
    await t.step(step, async () => equal((await dailyItem({ ...files, [path]: "" })).notes, [path]));
  }
});

Deno.test("a missing daily note belongs where", async (t) => {
  const both = (enabled) => ({ [PERIODIC]: json({ daily: { enabled, folder: "P" } }), [DAILY]: json({ folder: "D" }) });
  const rows = [
    ["Periodic Notes says", both(true), "P/2026-03-05.md"],
    ["Daily Notes says, if the plugin's days are off", both(false), "D/2026-03-05.md"],
    ["or all of the plugin is", { ...both(true), ".obsidian/community-plugins.json": "[]" }, "D/2026-03-05.md"],
    ["the earlier ones are", { "2026-03-01.md": "", "Inbox/a.md": "" }, "2026-03-05.md"],
  ];
  for (const [step, files, path] of rows) await t.step(step, async () => equal((await dailyItem(files)).missing, path));
});
