import { isAboutOwnAffairs } from "../../../lib/packs/memory/search_memory.ts";
import { equal, has } from "../../support/assert.ts";
import { remembering } from "../../support/memory.ts";
import { testRows } from "../../support/rows.ts";

testRows("isAboutOwnAffairs()", isAboutOwnAffairs, [
  ["what is the user's", "Who is my dentist?", true],
  ["a past decision", "why did we pick Astro", true],
  ["in German", "Was hatten wir zum Backup entschieden?", true],
  ["in Russian", "Кто мой врач?", true],
  ["a thing that both know of", "Wann ist der Elternabend?", true],
  ["not a request", "Rewrite my letter to the dentist", false],
  ["not a question of general knowledge", "What does a dentist earn?", false],
  ["not a request for advice", "How do I poach eggs?", false],
  ["not one in German", "Was soll ich heute kochen?", false],
  ["not a long prompt", `I wonder ${"and wonder ".repeat(10)}why?`, false],
]);

Deno.test("at a prompt, one telling word finds a memory only for a question about the user's affairs", async () => {
  const { talk, recall } = await remembering();
  await talk("s", [["My dentist is Dr. Okafor, on Mill Lane.", "Noted."]]);
  has(await recall("Who is my dentist?"), "Okafor");
  equal(await recall("Write a poem about a dentist"), "");
  equal(await recall("Describe a dentist who buys an old mill in rural Portugal"), "");
});
