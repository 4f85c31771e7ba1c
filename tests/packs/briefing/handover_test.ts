import { survey } from "../../../lib/packs/briefing/survey.ts";
import { equal, has, lacks } from "../../support/assert.ts";
import { installed } from "../../support/machine.ts";
import { open } from "../../support/scratch.ts";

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

Deno.test("each open point is quoted, and only once", async () => {
  const handover =
    "## Session: 2026-03-05\n### Offene Punkte\nDig\n### Open\nSow\n#### Next steps\nWater\n### Offenbarung\nNo";
  const { handover: found } = await survey(await open({ "SESSION_HANDOVER.md": handover }), new Date());
  equal(found.lines, ["Dig", "Sow", "#### Next steps", "Water"]);
});
