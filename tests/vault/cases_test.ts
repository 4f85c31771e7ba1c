import { checkLinks } from "../../lib/links/check_links.ts";
import { linkIndex } from "../../lib/links/link_index.ts";
import { survey } from "../../lib/packs/briefing/survey.ts";
import { equal } from "../support/assert.ts";
import { fixture, open } from "../support/scratch.ts";

const SAVED_AS = {
  "as given": (text) => text,
  "with CRLF and a BOM": (text) => `\uFEFF${text.replace(/^\uFEFF/, "").replaceAll("\n", "\r\n")}`,
};

for (const { name, files, dead, needsReview } of JSON.parse(fixture("cases/vault.json"))) {
  Deno.test(`vault case ${name}`, async () => {
    for (const [how, save] of Object.entries(SAVED_AS)) {
      const vault = await open(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text)])));
      const index = linkIndex(vault);
      equal(checkLinks(index, index.notes()).map(({ file, line, target }) => ({ file, line, target })), dead, how);
      equal((await survey(vault, new Date())).items.find(({ id }) => id === "needs-review").notes, needsReview, how);
    }
  });
}
