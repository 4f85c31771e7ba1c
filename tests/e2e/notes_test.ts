import { has } from "../support/assert.ts";
import { installed } from "../support/machine.ts";
import { claude } from "./claude.ts";

Deno.test("the model is told of the note that a prompt is about", async () => {
  const { pc, root } = await installed({ "Projects/Rainwater tank.md": "Behind the garage." }, "--with", "notes");
  await using session = claude(pc, root, []);
  has(await session.say("Where did the rainwater tank go?"), "may be about:", "- Projects/Rainwater tank.md");
});
