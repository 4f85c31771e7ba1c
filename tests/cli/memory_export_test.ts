import { equal, has } from "../support/assert.ts";
import { remembering } from "../support/memory.ts";
import { read, snapshot, write } from "../support/scratch.ts";

Deno.test("export", async (t) => {
  const { pc, root, talk, cli } = await remembering();
  const folder = `${root}/Memory`;
  const turns = [['Why: "a/b"? #needs-review [[Gone]]', "```sh\n[[ -f x ]]"]];
  await talk("../s", turns, { at: new Date(2026, 2, 5, 12) });
  await cli("learn", "Use [[larch]]");
  const { stdout } = await cli("export", folder);
  const [name, text] = Object.entries(snapshot(folder)).sort()[0];

  await t.step("writes a note for each session and learning", () => has(stdout, "Wrote 2 notes"));
  await t.step("names a note by its date and first prompt", () => {
    has(name, /^2026-03-05 Why a b needs review Gone \(\w+\)\.md$/);
  });
  await t.step("leaves the id and code as they are", () => has(text, 'session: "../s"', "> [[ -f x ]]"));
  await t.step("adds no link or tag to the vault", async () => {
    equal((await pc.cli(["linkcheck", "--vault", root])).code, 0);
    const { items } = JSON.parse((await pc.cli(["status", "--json", "--vault", root])).stdout);
    equal(items.find(({ id }) => id === "needs-review").notes, []);
  });
  await t.step("keeps a note that the user changed", async () => {
    write(folder, { [name]: `${text}Mine` });
    has((await cli("export", folder)).stdout, "Kept your changed", "Wrote 1 note to");
    has(read(`${folder}/${name}`), "Mine");
  });
  await t.step("keeps and names a note that it cannot read, and writes the rest", async () => {
    write(folder, { [name]: "M\0i\0n\0e\0" });
    const { code, stdout, stderr } = await cli("export", folder);
    equal([code, read(`${folder}/${name}`)], [1, "M\0i\0n\0e\0"]);
    has(stderr, name, "not UTF-8");
    has(stdout, "Wrote 1 note to");
  });
});

Deno.test("export keeps a title's vowel signs, and writes no escape byte", async () => {
  const { root, talk, cli } = await remembering();
  await talk("s", [["हिन्दी किताब", "\x1B[2Jdone"]]);
  await cli("export", `${root}/Memory`);
  const [[name, text]] = Object.entries(snapshot(`${root}/Memory`));
  has(name, " हिन्दी किताब (");
  equal(text.includes("\x1B"), false);
});
