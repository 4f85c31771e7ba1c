import { NOTES } from "../../../lib/packs/notes/notes_format.ts";
import { plainlyMeantNotes } from "../../../lib/packs/notes/rank_notes.ts";
import { refreshIndex } from "../../../lib/packs/notes/refresh_index.ts";
import { openInMemory } from "../../../lib/state/database.ts";
import { equal } from "../../support/assert.ts";
import { open } from "../../support/scratch.ts";

Deno.test("plainlyMeantNotes() finds a name", async (t) => {
  const db = openInMemory(NOTES);
  const vault = await open({
    "Compost.md": "",
    "Spring hive inspection.md": "",
    "Larch supplier note.md": "",
    "Pump.md": "---\naliases: [Regenwasser Zisterne]\n---\n",
    "The.md": "",
  });
  refreshIndex(db, vault);

  const rows = [
    ["of one word", "And the compost?", ["Compost.md"]],
    ["whose words stand in another order", "Was the inspection of the hives in spring?", ["Spring hive inspection.md"]],
    ["that ends in a word of any request", "Who is in the larch supplier note?", ["Larch supplier note.md"]],
    ["that is an alias", "Wie groß sind die Zisternen für Regenwasser?", ["Pump.md"]],
    ["but not without its middle word", "Is the inspection in spring?", []],
    ["nor without its last one", "Is the hive awake in spring?", []],
  ];
  for (const [name, prompt, paths] of rows) await t.step(name, () => equal(plainlyMeantNotes(db, prompt), paths));
  db.close();
});
