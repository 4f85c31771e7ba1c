import { cpSync } from "node:fs";
import { HOOKS } from "../../lib/protocol/manifest.ts";
import { PROGRAM, PROGRAM_FLAGS } from "../../tasks/build_program.ts";
import { assert, equal, has, lacks } from "../support/assert.ts";
import { BUILD, DENO, edited, installed, machine } from "../support/machine.ts";
import { CONFIG, makeVault, read, scratch, snapshot, WINDOWS, write } from "../support/scratch.ts";

const LOCAL = ".claude/settings.local.json";
const FOREIGN = '\uFEFF{\r\n\t"env": {"TOKEN": "s3cret"},\r\n\t"hooks": {\r\n\t\t"SessionStart": ' +
  '[ {"hooks": [{"type": "command", "command": "echo mine"}]} ],\r\n\t\t"PostToolUse": []\r\n\t},\r\n\t"z":1.0\r\n}';
const without = (files, pattern) => Object.fromEntries(Object.entries(files).filter(([path]) => !pattern.test(path)));

async function works(pc, root, options) {
  write(root, { "CLAUDE.md": "[[Gone]] #review" });
  has((await pc.hook(root, "session_start", {}, options)).context, "- CLAUDE.md");
  has((await pc.hook(root, "rulebook_after_edit", edited(`${root}/CLAUDE.md`), options)).context, "[[Gone]]");
}

Deno.test("install keeps other people's settings, is idempotent, and uninstall restores every byte", async () => {
  for (const settings of [FOREIGN, '{"a":1}', "{}\n", '{"hooks": {}}', "", undefined]) {
    const pc = machine();
    const root = makeVault({
      ".vault-tools/session-hooks/mine.py": "",
      ".vault-tools/session-hooks/.gitattributes": "mine",
      ...settings === undefined ? {} : { [LOCAL]: settings },
    });
    const before = snapshot(root);
    has(await pc.install(root, "--with", "all", "--dry-run"), "+++ .claude/settings.local.json", "would create");
    equal([snapshot(root), without(snapshot(pc.home), /deno/)], [before, {}]);

    has(await pc.install(root, "--with", "all"), /rulebook_after_edit +core +read the vault; run the checker/);
    const after = snapshot(root);
    equal(
      Object.entries(after).filter(([path]) => /\d{4}-.*\.bak$/.test(path)).map(([, text]) => text),
      settings === undefined ? [] : [settings],
    );
    if (settings === FOREIGN) has(after[LOCAL], FOREIGN.slice(0, FOREIGN.indexOf(" ],")), '\r\n\t},\r\n\t"z":1.0\r\n}');
    has(await pc.install(root), "Already up to date");
    equal(snapshot(root), after);

    has((await pc.cli(["uninstall", "--vault", root])).stdout, "Kept your config");
    equal(without(snapshot(root), /vault-hooks-backups|vault-hooks.yaml/), before);
  }
});

Deno.test("uninstall keeps what the user added since, even inside our group", async () => {
  const { root, cli } = await installed({ ".vault-tools/session-hooks/watch.mjs": "mine" });
  const settings = JSON.parse(read(`${root}/${LOCAL}`));
  settings.hooks.SessionStart[0].hooks.push({ type: "prompt", prompt: "mine" });
  write(root, { [LOCAL]: JSON.stringify({ ...settings, model: "x" }) });
  await cli("uninstall");
  equal(snapshot(`${root}/.vault-tools/session-hooks`), { "watch.mjs": "mine" });
  const { matcher } = settings.hooks.SessionStart[0];
  equal(JSON.parse(read(`${root}/${LOCAL}`)), {
    hooks: { SessionStart: [{ matcher, hooks: [{ type: "prompt", prompt: "mine" }] }] },
    model: "x",
  });
});

Deno.test("install refuses with the cause and writes nothing", async () => {
  const pc = machine();
  for (
    const [files, args, cause] of [
      [{ [LOCAL]: '{\n"a": "s3cret",\n}' }, [], /settings.local.json, line 3/],
      [{ [LOCAL]: new Uint8Array([0x7B, 0x22, 0xFC, 0x22, 0x3A, 0x31, 0x7D]) }, [], "not UTF-8"],
      [{ [LOCAL]: '{"hooks": []}' }, [], "not an object"],
      [{ ".vault-tools/session-hooks/install.json": '{"format":2}' }, [], "newer version"],
      [{}, ["--with", "gaurd"], 'no pack "gaurd"'],
      [{}, ["--checker", "python 'x"], "not closed"],
      [{}, ["--state", "state"], "apart from the vault"],
      [{}, ["--compiled"], "deno task compile"],
    ]
  ) {
    const root = makeVault(files);
    const before = snapshot(root);
    const { code, stderr } = await pc.cli(["install", ...args], { cwd: root });
    equal([code, snapshot(root)], [2, before]);
    has(stderr, cause);
    lacks(stderr, "s3cret");
  }
  has((await pc.cli(["install", "--vault", scratch()])).stderr, "is no vault");
});

Deno.test("install refuses a client that would drop the hooks' arguments", { ignore: WINDOWS }, async () => {
  const bin = scratch();
  Deno.writeTextFileSync(`${bin}/claude`, "#!/bin/sh\necho '2.1.118 (Claude Code)'", { mode: 0o755 });
  has((await machine({ PATH: bin }).cli(["install", "--vault", makeVault()])).stderr, "2.1.118", "2.1.139");
});

Deno.test("install picks German, offers the vault's checker, and changes only the language of a config", async () => {
  const pc = machine();
  const root = makeVault({ "AI/Regelwerk/a.md": "", ".vault-tools/regelwerk-check/regelwerk_check.py": "" });
  has(await pc.install(root), /--checker "python3? .vault-tools\/regelwerk-check\/regelwerk_check.py"/);
  has(read(`${root}/${CONFIG}`), /^language: de$/m);
  write(root, { [CONFIG]: "# mine\r\nlanguage: de # why\r\n" });
  await pc.install(root, "--language", "en");
  equal(read(`${root}/${CONFIG}`), "# mine\r\nlanguage: en # why\r\n");
});

Deno.test("an upgrade replaces old files and keeps earlier choices", async () => {
  const { pc, root } = await installed(
    {},
    "--with",
    "all",
    "--scope",
    "user",
    "--checker",
    "mine --strict",
    "--state",
    scratch(),
  );
  const before = [snapshot(root), pc.registered(root)];
  write(root, { ".vault-tools/session-hooks/session_start.mjs": "// older" });
  has(await pc.install(root), /updated .*session_start.mjs \(backup: /);
  equal([without(snapshot(root), /backups/), pc.registered(root)], before);
});

Deno.test("a change of scope leaves each hook registered once", async () => {
  const { pc, root } = await installed({}, "--with", "all");
  for (const scope of ["user", "project", "local"]) {
    await pc.install(root, "--scope", scope);
    equal(pc.registered(root).length, HOOKS.flatMap(({ triggers }) => triggers).length);
    await works(pc, root);
  }
});

Deno.test("project scope is the same on every machine", async () => {
  const [a, b] = [
    await installed({}, "--scope", "project", "--with", "all"),
    await installed({}, "--scope", "project", "--with", "all"),
  ];
  equal(without(snapshot(a.root), /local.json/), without(snapshot(b.root), /local.json/));
  const clone = scratch("clone");
  cpSync(a.root, clone, { recursive: true });
  Deno.removeSync(a.root, { recursive: true });
  await works(b.pc, clone);
});

Deno.test("user scope serves subfolders, is silent elsewhere, and leaves other vaults' hooks alone", async () => {
  const { pc, root } = await installed({ "sub/a.md": "" }, "--scope", "user");
  await works(pc, root, { project: `${root}/sub` });
  equal((await pc.hook(root, "session_start", { cwd: pc.home }, { project: pc.home })).silent, true);
  const [before, copy] = [pc.registered(root), scratch("copy")];
  cpSync(root, copy, { recursive: true });
  await pc.install(copy);
  equal(pc.registered(root).length, before.length * 2);
  Deno.renameSync(copy, `${copy}-moved`);
  await pc.install(`${copy}-moved`);
  equal(pc.registered(root).length, before.length * 2);
  await pc.cli(["uninstall", "--vault", `${copy}-moved`]);
  equal(pc.registered(root), before);
});

for (const scope of ["local", "project"]) {
  Deno.test(`the hooks work in awkward paths and beside other projects' files (${scope})`, async () => {
    // Wine's cmd expands a % in the launcher's own path once more.
    for (const name of [`Mein Büro & Co's $HOME${WINDOWS ? "" : " 100%"}`, "a,b & $x 'ä'"]) {
      const pc = machine();
      const root = makeVault({
        "package.json": '{"type":"commonjs","dependencies":{"nope":"1"}}',
        "deno.json": "{broken",
      }, name);
      await pc.install(root, "--scope", scope, "--with", "all");
      await works(pc, root, { cwd: root });
      has((await pc.cli(["doctor", "--vault", root])).stdout, "All is well");
    }
  });
}

Deno.test("a vault behind a symbolic link works in both spellings", { ignore: WINDOWS }, async () => {
  const [pc, real, link] = [machine(), makeVault(), `${scratch()}/link`];
  Deno.symlinkSync(real, link);
  await pc.cli(["install"], { cwd: link, env: { PWD: link } });
  has(await pc.install(real), "Already up to date");
  for (const root of [link, real]) await works(pc, root);
});

Deno.test("linked settings stay a link and keep their mode", { ignore: WINDOWS }, async () => {
  const [root, dotfile] = [makeVault({ ".claude/x": "" }), `${scratch()}/settings.json`];
  Deno.writeTextFileSync(dotfile, "{}", { mode: 0o600 });
  Deno.symlinkSync(dotfile, `${root}/${LOCAL}`);
  await machine().install(root);
  has(read(dotfile), "session_start");
  equal(Deno.statSync(dotfile).mode & 0o777, 0o600);
});

Deno.test("a runtime from npx's cache is copied to the data folder", async () => {
  const [pc, root, cache] = [machine({}, "Büro"), makeVault(), scratch("_npx")];
  const deno = `${cache}/deno${WINDOWS ? ".exe" : ""}`;
  Deno.copyFileSync(DENO, deno);
  equal((await pc.run(deno, [...PROGRAM_FLAGS, `${BUILD}/${PROGRAM}`, "install", "--vault", root])).code, 0);
  Deno.removeSync(cache, { recursive: true });
  assert.ok(pc.commandOf(root, "session_start")[0].replaceAll("\\", "/").startsWith(pc.home));
  await works(pc, root);
});

Deno.test("the text of --checker stays text in the launcher", async () => {
  // Wine's cmd ignores the code page that a batch file sets.
  const words = ["a b", "$(echo x)", "%PATH%", "x&y", "it's", WINDOWS ? ";|" : "ü;|"];
  const { hook } = await installed(
    { "c.js": "console.log('[x] ' + JSON.stringify(Deno.args.slice(0, -2)))" },
    "--checker",
    `"${DENO}" run c.js ${words.map((word) => `"${word}"`).join(" ")}`,
  );
  has((await hook("rulebook_after_edit", edited("CLAUDE.md"))).context, JSON.stringify(words));
});

Deno.test("install --agent pi is idempotent, checked by doctor, and removed alone or with the rest", async () => {
  const [pc, root] = [machine(), makeVault()];
  const extensions = () => Object.keys(snapshot(pc.home)).filter((path) => path.startsWith(".pi/agent/extensions/"));
  const cli = async (...args) => (await pc.cli([...args, "--vault", root])).stdout;
  await pc.install(root, "--agent", "pi", "--dry-run");
  equal(extensions(), []);
  await pc.install(root, "--agent", "pi", "--with", "all");
  equal([extensions().length, pc.registered(root)], [1, []]);
  has(await pc.install(root), "Already up to date");
  has(await cli("doctor"), /guard +works/, "All is well");
  write(pc.home, { [extensions()[0]]: "// edited" });
  has(await cli("doctor"), "differs from this version");
  has(await pc.install(root, "--agent", "claude"), /vault-hooks-.*\.ts \(backup: /);
  await cli("uninstall", "--agent", "pi");
  equal(extensions(), []);
  has(await cli("doctor"), "All is well");
  await pc.install(root, "--agent", "pi");
  await cli("uninstall");
  equal([extensions(), pc.registered(root)], [[], []]);
});
