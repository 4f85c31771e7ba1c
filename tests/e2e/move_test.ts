import { equal, has, lacks } from "../support/assert.ts";
import { installed } from "../support/machine.ts";
import { manyNotes } from "../support/recording.ts";
import { claude, runs, writes } from "./claude.ts";

const LINKING = Object.fromEntries(
  Object.keys(manyNotes("Notes", 74)).map((path) => [path, `${path} [[Tank#Plan]]\n`]),
);

for (const packs of ["core", "guard,history"]) {
  Deno.test(`an agent renames a note, runs the command that it is given, and no link is dead (${packs})`, async () => {
    const { pc, root, cli } = await installed({ ...LINKING, "Garden/Tank.md": "# Plan\n" }, "--with", packs);
    const replies = [runs("cd Garden && mv Tank.md 'Regenfaß (neu).md'"), { text: "Renamed." }];
    await using session = claude(pc, root, replies);
    const heard = await session.say("Rename the tank");
    has(heard, "This move broke 74 links");
    lacks(heard, "Notes/n1.md");

    replies.push(runs(/^\S*vault-hooks mv .*/m.exec(heard)[0]));
    has(await session.say("Mend them"), "Rewrote 74 links in 74 files");
    equal((await cli("linkcheck")).code, 0);
  });
}

Deno.test("the model hears of frontmatter that its Write has broken, and of links that its note takes over", async () => {
  const { pc, root } = await installed({ "Cellar/Pump.md": "", "Home.md": "[[Pump]]" });
  await using session = claude(pc, root, [writes(`${root}/Pump.md`, "---\ntitle: a: b\n---\n")]);
  has(
    await session.say("Write"),
    "Pump.md:2: the frontmatter is not valid YAML",
    "(now Pump.md, before Cellar/Pump.md)",
  );
});
