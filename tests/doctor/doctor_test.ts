import { HOOKS } from "../../lib/protocol/manifest.ts";
import { equal, has, lacks } from "../support/assert.ts";
import { installed, machine } from "../support/machine.ts";
import { CONFIG, makeVault, read, snapshot, write } from "../support/scratch.ts";

const LOCAL = ".claude/settings.local.json";
const OURS = ".vault-tools/session-hooks";
const inSettings = (change) => (root) => {
  const settings = JSON.parse(read(`${root}/${LOCAL}`));
  change(settings, settings.hooks.SessionStart[0].hooks[0]);
  write(root, { [LOCAL]: JSON.stringify(settings) });
};

Deno.test("doctor runs our hooks only, leaves no trace, and prints nothing from the settings", async () => {
  const foreign = {
    env: { KEY: "s3cret" },
    hooks: { SessionStart: [{ hooks: [{ type: "command", command: "touch", args: ["ran"] }] }] },
  };
  const { pc, root, cli } = await installed(
    { [LOCAL]: JSON.stringify(foreign), "CLAUDE.md": "[[Gone]]" },
    "--with",
    "all",
  );
  const files = () => [snapshot(root), Object.keys(snapshot(pc.home)).filter((path) => path.includes("vault-hooks"))];
  const before = files();
  const { code, stdout } = await cli("doctor");
  has(stdout, ...HOOKS.map(({ name }) => new RegExp(`${name} +works +\\d+ ms +read the vault`)));
  lacks(stdout, "s3cret", "touch");
  equal([code, files()], [0, before]);
});

for (
  const [fault, damage, ...expected] of [
    [
      "a missing script",
      (root) => Deno.removeSync(`${root}/${OURS}/session_start.mjs`),
      "session_start.mjs is missing",
      "FAILS",
    ],
    [
      "an emptied script",
      (root) => write(root, { [`${OURS}/session_start.mjs`]: "" }),
      "differs from this version",
      "FAILS",
    ],
    ["a missing checker", (root) => Deno.removeSync(`${root}/${OURS}/rulebook_check.mjs`), "checker is missing"],
    ["a missing runtime", inSettings((_, handler) => handler.command += "-gone"), /runtime .* is missing/],
    [
      "a wider grant",
      inSettings((_, handler) => handler.args.splice(1, 0, "--allow-net")),
      "wider grant",
      "--allow-net",
    ],
    [
      "a lost denial",
      inSettings((_, handler) => handler.args = handler.args.filter((arg) => !arg.includes("deny"))),
      "wider grant",
    ],
    ["a lost registration", inSettings(({ hooks }) => delete hooks.SessionStart), "not registered for SessionStart"],
    ["a double registration", (root) => write(root, { ".claude/settings.json": read(`${root}/${LOCAL}`) }), "twice"],
  ]
) {
  Deno.test(`doctor finds ${fault}, and its remedy works`, async () => {
    const { root, cli } = await installed();
    damage(root);
    const { code, stdout } = await cli("doctor");
    has(stdout, ...expected, "vault-hooks install");
    equal([code, (await cli("install")).code, (await cli("doctor")).code], [1, 0, 0]);
  });
}

Deno.test("doctor finds what install cannot mend", async () => {
  const { pc, root, cli } = await installed({ [CONFIG]: "langauge: de" });
  write(pc.home, { ".claude/settings.json": '{"disableAllHooks": true}' });
  write(root, { ".claude/settings.json": "{\n,}" });
  const { code, stdout } = await cli("doctor");
  equal(code, 1);
  has(stdout, "did you mean language", "disableAllHooks", ".claude/settings.json, line 2");
});

Deno.test("doctor finds a moved vault, and one without an install", async () => {
  const { pc, root } = await installed();
  Deno.renameSync(root, `${root}-new`);
  for (const [vault, expected] of [[`${root}-new`, "was moved"], [makeVault(), "not installed"]]) {
    const { code, stdout } = await (vault.endsWith("new") ? pc : machine()).cli(["doctor", "--vault", vault]);
    equal(code, 1);
    has(stdout, expected);
  }
});
