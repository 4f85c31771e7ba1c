import { checkLinks, linkIndex } from "../../lib/links/link_index.ts";
import { survey } from "../../lib/packs/briefing/survey.ts";
import { equal } from "../support/assert.ts";
import { fixture, open } from "../support/scratch.ts";

const SAVED_AS = {
  "as given": (text) => text,
  "with CRLF and a BOM": (text) => `\uFEFF${text.replace(/^\uFEFF/, "").replaceAll("\n", "\r\n")}`,
};

function deadLinks(vault) {
  const index = linkIndex(vault);
  return checkLinks(index).map(({ file, line, target }) => ({ file, line, target }));
}

async function notesToReview(vault) {
  const { items } = await survey(vault, new Date());
  return items.find(({ id }) => id === "needs-review").notes;
}

const CASES = [
  ...JSON.parse(fixture("cases/vault.json")),
  ...fixture("cases/links.jsonl").trim().split("\n").map((line) => JSON.parse(line)),
];

for (const { name, files, dead, needsReview } of CASES) {
  Deno.test(`vault case ${name}`, async (t) => {
    for (const [how, save] of Object.entries(SAVED_AS)) {
      const vault = await open(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text)])));
      await t.step(`the dead links, ${how}`, () => equal(deadLinks(vault), dead));
      await t.step(`the notes to review, ${how}`, async () => equal(await notesToReview(vault), needsReview));
    }
  });
}
