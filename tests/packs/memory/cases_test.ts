import { equal, lacks } from "../../support/assert.ts";
import { remembering } from "../../support/memory.ts";
import { fixture, scratch, write } from "../../support/scratch.ts";

const CASES = fixture("cases/memory.jsonl").trim().split("\n").map((line) => JSON.parse(line));
const asLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

Deno.test("what was said is found", async (t) => {
  const { cli, json, bytes } = await remembering();
  await cli(
    "import",
    write(scratch(), Object.fromEntries(CASES.map((row) => [`${row.name}.jsonl`, asLines(row.transcript)]))),
  );
  for (const { name, query, transcript, mustNotStore } of CASES) {
    await t.step(name, async () => {
      equal((await json("search", query)).hits[0]?.session, transcript[0].sessionId);
      if (mustNotStore) lacks(bytes(), mustNotStore.toLowerCase());
    });
  }
});

Deno.test("a turn that the user has rewound", async (t) => {
  const { append, fire, json } = await remembering();
  const row = (type, uuid, parentUuid, content) => ({ type, uuid, parentUuid, message: { content } });
  const turn = (id, parent, text) => [row("user", `u${id}`, parent, text), row("assistant", `a${id}`, `u${id}`, "OK")];
  for (
    const rows of [turn(1, null, "gravel"), turn(2, "a1", "spruce"), turn(3, "a2", "varnish"), turn(4, "a1", "larch")]
  ) {
    append("s", asLines(rows));
    await fire("Stop", "s");
  }
  const countOf = async (query) => (await json("search", query)).hits.length;

  await t.step("is not found, nor are those after it", async () => equal(await countOf("spruce varnish"), 0));
  await t.step("leaves the others", async () => equal([await countOf("gravel"), await countOf("larch")], [1, 1]));
  await t.step("is not in the summary", async () => equal((await json("list")).sessions[0].turns, 2));
});
