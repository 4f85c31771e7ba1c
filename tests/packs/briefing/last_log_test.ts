import { briefing } from "../../../lib/packs/briefing/briefing.ts";
import { renderSections } from "../../../lib/text/fit_context.ts";
import { has, lacks } from "../../support/assert.ts";
import { CONFIG, open, WINDOWS } from "../../support/scratch.ts";

const NOW = new Date(2026, 2, 5, 0, 30);
const textOf = async (vault) => renderSections((await briefing(vault, NOW)).context);
const log = (point) => `# Log\n## Erledigt\nGesät\n## Offene Punkte\n- ${point}\n`;

Deno.test("the briefing quotes the open points of the latest log before today", async () => {
  const vault = await open({
    "AI/sessions/2026-03-01.md": log("older"),
    "AI/sessions/2026-03-03 abends.md": log("evening"),
    "AI/sessions/2026-03-03 morgens.md": log("morning"),
    "AI/sessions/2026-03-05.md": log("of today"),
  });
  Deno.utimeSync(`${vault.root}/AI/sessions/2026-03-03 morgens.md`, NOW, new Date(2026, 2, 3, 9));
  const text = await textOf(vault);
  has(text, "(AI/sessions/2026-03-03 abends.md). This is background", "> - evening");
  lacks(text, "older", "morning", "- of today", "Gesät");
});

Deno.test("a log without open points does not bring back those of an older one", async () => {
  const vault = await open({ "AI/sessions/2026-03-01.md": log("older"), "AI/sessions/2026-03-02.md": "All done." });
  lacks(await textOf(vault), "older", "Open points");
});

Deno.test("`off: [last-log]` leaves the open points out", async () => {
  const vault = await open({ "AI/sessions/2026-03-01.md": log("older"), [CONFIG]: "briefing: { off: [last-log] }" });
  lacks(await textOf(vault), "older");
});

Deno.test("a last log that cannot be read is named", async () => {
  const vault = await open({ "AI/sessions/2026-03-01.md": new Uint8Array([0xFF, 0xFE, 97, 0]) });
  has(await textOf(vault), "Unreadable, so not counted: 1", "AI/sessions/2026-03-01.md (not UTF-8");
});

Deno.test("the logs' folder may be a link within the vault", { ignore: WINDOWS }, async () => {
  const vault = await open({ "Logs/2026-03-01.md": log("water"), "AI/a.md": "" });
  Deno.symlinkSync("../Logs", `${vault.root}/AI/sessions`);
  has(await textOf(vault), "(Logs/2026-03-01.md)", "> - water");
});
