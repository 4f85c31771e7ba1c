import { equal, has } from "../../support/assert.ts";
import { working } from "../../support/working.ts";

const SKILL = { ".claude/skills/tea/SKILL.md": '---\ndescription: Use for "tea"\n---' };

async function statsAfterFourPrompts(...args) {
  const { prompt, call, stop, edit, cli } = await working("{ presets: verify }", SKILL, { repository: false, args });
  await prompt("tea please");
  await call("Skill", { skill: "tea" });
  await prompt("more tea");
  await edit("a.py");
  await stop();
  await prompt("/tea now");
  await prompt("tea again");
  return JSON.parse((await cli("stats", "--json")).stdout);
}

Deno.test("stats joins suggestions and uses by prompt", async () => {
  equal(await statsAfterFourPrompts("--with", "workflow,prompt"), {
    prompts: 4,
    router: { suggested: 3, used: 1, hits: 1 },
    skills: [{ name: "tea", suggested: 3, used: 2, hits: 1 }],
    fired: [{ kind: "rule", name: "verify", count: 1 }, { kind: "gate", name: "tasks", count: 1 }],
  });
});

Deno.test("without the prompt pack, stats counts no suggestion", async () => {
  equal((await statsAfterFourPrompts()).router, { suggested: 0, used: 1, hits: 0 });
});

Deno.test("without a repository, doctor says so and finds no fault", async () => {
  const { cli } = await working("{}", {}, { repository: false });
  has((await cli("doctor")).stdout, "no git repository", "All is well");
});
