import { equal, has } from "../../support/assert.ts";
import { machine } from "../../support/machine.ts";
import { CONFIG, makeVault } from "../../support/scratch.ts";

const { cli } = machine();

Deno.test("linkcheck prints a line for each link, hints, groups and totals", async () => {
  const root = makeVault({
    "x/a.md": `[[Kettel]]\n[[Kettle#Lidd]] [[Kettle#^b]]\n${"[[Gone]]\n".repeat(5)}`,
    "Kettle.md": "# Lid",
  });
  equal(await cli(["linkcheck"], { cwd: `${root}/x` }), {
    code: 1,
    stderr: "",
    stdout: `x/a.md:1 -> [[Kettel]] (did you mean [[Kettle]]?)
x/a.md:2 -> [[Kettle#Lidd]] (no such heading; did you mean [[Kettle#Lid]]?)
x/a.md:2 -> [[Kettle#^b]] (no such block)
x/a.md:3 -> [[Gone]] and 4 more links to it
--all lists every link.
8 dead link(s) in 2 note(s): 6 to files, 1 to headings, 1 to blocks
`,
  });
  for (const flag of ["--all", "--alle"]) {
    has((await cli(["linkcheck", flag, "--vault", root])).stdout, "x/a.md:7 -> [[Gone]]\n");
  }
  const { notes, dead } = JSON.parse((await cli(["--vault", root, "linkcheck", "--json"])).stdout);
  equal([notes, dead.length, dead[2]], [2, 8, { file: "x/a.md", line: 2, target: "Kettle#^b", kind: "block" }]);
});

Deno.test("linkcheck leaves out what the config ignores, and templates' placeholders", async () => {
  const root = makeVault({
    [CONFIG]: "links: { ignore_folders: Templates, ignore_targets: ['20*', Someday], ignore_comments: true }",
    "Templates/t.md": "[[A]]",
    "a.md": "[[t]] [[2026-01-01]] [[someday#x]] [[{{date}}]] %% [[B]] %% 5%% [[Seen]]\n\n%%\n[[C]]\n\n[[D]] %% [[Too]]",
  });
  equal(JSON.parse((await cli(["linkcheck", "--json", "--vault", root])).stdout).dead.map(({ target }) => target), [
    "Seen",
    "Too",
  ]);
});

Deno.test("commands exit 0 when all is fine, and 2 with the cause when they cannot run", async () => {
  const [clean, broken] = [makeVault({ "a.md": "[[a]]" }), makeVault({ [CONFIG]: "langauge: de" })];
  for (const command of ["status", "linkcheck", "rulebook"]) {
    equal((await cli([command, "--vault", clean])).code, 0);
    has((await cli([command, "--help"])).stdout, "--vault");
    for (
      const [args, cause] of [[[`${clean}/none`], "no folder"], [[broken], "did you mean language"], [
        [clean, "--nope"],
        "--nope",
      ]]
    ) {
      const { code, stdout, stderr } = await cli([command, "--vault", ...args]);
      equal([code, stdout], [2, ""]);
      has(stderr, cause);
    }
  }
});
