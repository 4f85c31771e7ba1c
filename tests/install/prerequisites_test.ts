import { equal, has, lacks } from "../support/assert.ts";
import { LOCAL_SETTINGS, OUR_FOLDER } from "../support/install.ts";
import { machine } from "../support/machine.ts";
import { makeVault, scratch, snapshot, WINDOWS } from "../support/scratch.ts";

const LATIN_1_JSON = new Uint8Array([0x7B, 0x22, 0xFC, 0x22, 0x3A, 0x31, 0x7D]);

const REFUSED = [
  ["settings that are no JSON", { [LOCAL_SETTINGS]: '{\n"a": "s3cret",\n}' }, [], /settings.local.json, line 3/],
  ["settings that are no UTF-8", { [LOCAL_SETTINGS]: LATIN_1_JSON }, [], "not UTF-8"],
  ["hooks that are a list", { [LOCAL_SETTINGS]: '{"hooks": []}' }, [], "not an object"],
  ["an install of a newer version", { [`${OUR_FOLDER}/install.json`]: '{"format":2}' }, [], "newer version"],
  ["an unknown pack", {}, ["--with", "gaurd"], 'no pack "gaurd"'],
  ["a checker with an open quote", {}, ["--checker", "python 'x"], "not closed"],
  ["a state folder in the vault", {}, ["--state", "state"], "apart from the vault"],
  ["executables that were never compiled", {}, ["--compiled"], "deno task compile"],
];

Deno.test("install gives the cause and writes nothing when it refuses", async (t) => {
  const pc = machine();
  for (const [name, files, args, cause] of REFUSED) {
    await t.step(name, async () => {
      const root = makeVault(files);
      const before = snapshot(root);
      const { code, stderr } = await pc.cli(["install", ...args], { cwd: root });
      equal([code, snapshot(root)], [2, before]);
      has(stderr, cause);
      lacks(stderr, "s3cret");
    });
  }
});

Deno.test("install refuses a folder that is no vault", async () => {
  has((await machine().cli(["install", "--vault", scratch()])).stderr, "is no vault");
});

Deno.test("install refuses a client that would drop the hooks' arguments", { ignore: WINDOWS }, async () => {
  const bin = scratch();
  Deno.writeTextFileSync(`${bin}/claude`, "#!/bin/sh\necho '2.1.118 (Claude Code)'", { mode: 0o755 });
  has((await machine({ PATH: bin }).cli(["install", "--vault", makeVault()])).stderr, "2.1.118", "2.1.139");
});
