import { checkLinks, linkIndex } from "../../../lib/links/link_index.ts";
import { linkReport } from "../../../lib/packs/linkcheck/mod.ts";
import { walk } from "../../../lib/vault/walk.ts";
import { equal } from "../../support/assert.ts";
import { CONFIG, open } from "../../support/scratch.ts";

function report(vault, index = linkIndex(vault)) {
  return linkReport(vault, index, checkLinks(index));
}

Deno.test("linkReport() gives the totals with real plurals", async (t) => {
  const one = { "a.md": "[[x]]" };
  const many = { "a.md": "[[x]] [[y]]", "b.md": "[[a#x]]" };
  const rows = [
    ["en", one, "1 dead link in 1 note: 1 to a file, 0 to headings, 0 to blocks"],
    ["en", many, "3 dead links in 2 notes: 2 to files, 1 to a heading, 0 to blocks"],
    ["de", one, "1 toter Link in 1 Notiz: 1 auf eine Datei, 0 auf Überschriften, 0 auf Blöcke"],
    ["de", many, "3 tote Links in 2 Notizen: 2 auf Dateien, 1 auf eine Überschrift, 0 auf Blöcke"],
  ];
  for (const [language, files, line] of rows) {
    await t.step(line, async () => {
      equal(report(await open({ ...files, [CONFIG]: `language: ${language}` })).at(-1), line);
    });
  }
});

Deno.test("linkReport() says that a missing file may lie in a folder that could not be read", async () => {
  const vault = await open({ "a.md": "[[x]]" });
  const unreadable = [{ path: "Locked", error: new Deno.errors.PermissionDenied() }];
  equal(report(vault, linkIndex(vault, { ...walk(vault.root), unreadable })).slice(0, -1), [
    "a.md:1 -> [[x]]",
    "Locked: not checked (permission denied)",
    "A file that seems to be missing may lie in a folder that could not be read.",
  ]);
});
