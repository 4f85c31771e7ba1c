// With the history pack, the checks run on what really changed.
import { equal, has, lacks } from "../support/assert.ts";
import { recording } from "../support/recording.ts";
import { CONFIG } from "../support/scratch.ts";

const FILES = {
  "Home.md": "[[Recipes#Bread]] [[Garden]] [[Long dead]]\n",
  "Recipes.md": "# Bread\n",
  "Garden.md": "plants\n",
  "CLAUDE.md": "Be brief.\n@Tone.md\n",
  "Tone.md": "Kind.\n",
};
const timesIn = (text, part) => text.split(part).length - 1;

Deno.test("a script is checked as an Edit is", async (t) => {
  const vault = await recording(FILES);
  const rows = [
    ["a typo in a new link", () => vault.put({ "New.md": "[[Gardn]]" }), "New.md:1 -> [[Gardn]]"],
    ["a heading that is gone", () => vault.put({ "Recipes.md": "# Loaves\n" }), "Home.md:1 -> [[Recipes#Bread]]"],
    ["a removed note", () => vault.remove("Garden.md"), "Home.md:1 -> [[Garden]]"],
    ["a renamed note, with the repair", () => vault.move("Garden.md", "Yard.md"), "mv --repair Garden.md Yard.md"],
    ["the rulebook", () => vault.put({ "CLAUDE.md": "@gone.md\n" }), "@gone.md"],
    ["an imported note that is gone", () => vault.remove("Tone.md"), "@Tone.md"],
  ];
  for (const [name, act, expected] of rows) {
    await t.step(name, async () => {
      await vault.agent.prompt();
      const { context } = await vault.agent.script(act);
      await vault.undo();
      has(context, expected);
      lacks(context, "Long dead");
    });
  }
});

Deno.test("nothing is told twice", async (t) => {
  const vault = await recording(FILES);
  await t.step("after an Edit", async () => {
    equal(timesIn((await vault.agent.edit("Garden.md", "plants", "[[Recipse]]")).context, "[[Recipse]]"), 1);
  });
  await t.step("after an Edit of the rulebook", async () => {
    equal(timesIn((await vault.agent.edit("CLAUDE.md", "brief.", "\n@gone.md")).context, "@gone.md"), 1);
  });
  await t.step("after rm", async () => {
    equal(timesIn((await vault.agent.shell("rm Garden.md", () => vault.remove("Garden.md"))).context, "[[Garden]]"), 1);
  });
  await t.step("after the next call", async () => equal((await vault.agent.script()).silent, true));
});

Deno.test("the user's own dead link is not put down to the agent", async () => {
  const vault = await recording(FILES);
  vault.put({ "Mine.md": "[[Gardn]]" });
  equal((await vault.agent.script(() => vault.put({ "New.md": "fine" }))).silent, true);
});

Deno.test("a config that a script leaves bad is told of", async () => {
  const vault = await recording(FILES);
  has((await vault.agent.script(() => vault.put({ [CONFIG]: "lnguage: de" }))).notice, "lnguage");
});
