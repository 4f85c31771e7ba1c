import { PROGRAM, PROGRAM_FLAGS } from "../../lib/install/program.ts";
import { equal, has, lacks } from "../support/assert.ts";
import { LOCAL_SETTINGS, OUR_FOLDER, withoutPaths } from "../support/install.ts";
import { BUILD, DENO, exec, installed, machine, needs } from "../support/machine.ts";
import { makeVault, read, scratch, snapshot, WINDOWS, write } from "../support/scratch.ts";

Deno.test("settings that are a symbolic link", { ignore: WINDOWS }, async (t) => {
  const root = makeVault({ ".claude/x": "" });
  const dotfile = `${scratch()}/settings.json`;
  Deno.writeTextFileSync(dotfile, "{}", { mode: 0o600 });
  Deno.symlinkSync(dotfile, `${root}/${LOCAL_SETTINGS}`);
  await machine().install(root);

  await t.step("are written behind the link", () => has(read(dotfile), "session_start"));
  await t.step("keep their mode", () => equal(Deno.statSync(dotfile).mode & 0o777, 0o600));
});

Deno.test(
  "settings that were made a link after the install stay one, and lose the hooks",
  { ignore: WINDOWS },
  async () => {
    const { root, cli } = await installed();
    const dotfile = `${scratch()}/settings.json`;
    Deno.renameSync(`${root}/${LOCAL_SETTINGS}`, dotfile);
    Deno.symlinkSync(dotfile, `${root}/${LOCAL_SETTINGS}`);
    await cli("uninstall");
    equal([Deno.lstatSync(`${root}/${LOCAL_SETTINGS}`).isSymlink, JSON.parse(read(dotfile))], [true, {}]);
  },
);

/** Deno's flags for a process in which one function of the file system refuses the paths that fit a pattern. */
function refusing(name, pattern) {
  const script = `const real = Deno.${name};
    Deno.${name} = (...args) => { if (args.some((arg) => ${pattern}.test(arg))) throw new Error("read-only"); return real(...args); };`;
  return ["--preload", `${write(scratch(), { "refuse.js": script })}/refuse.js`];
}

Deno.test("an install that fails changes nothing", async (t) => {
  const { pc, root } = await installed({}, "--with", "guard");
  write(pc.home, { ".claude/settings.json": '{"model":"x"}' });
  const all = () => [snapshot(root), withoutPaths(snapshot(pc.home), /deno/)];
  const before = all();
  const rows = [
    ["at the draft of the user's settings", "openSync", /home.\.claude.\.vault-hooks-draft/],
    ["at a backup", "renameSync", /settings\.local.*bak/],
    ["at the renaming of the user's settings", "renameSync", /home.\.claude.settings/],
    ["at its last removal", "removeSync", /guard\.mjs$/],
  ];
  for (const [step, name, pattern] of rows) {
    await t.step(step, async () => {
      const args = ["install", "--vault", root, "--scope", "user", "--with", "memory", "--without", "guard"];
      const { code, stderr } = await pc.run(DENO, [
        ...PROGRAM_FLAGS,
        ...refusing(name, pattern),
        `${BUILD}/${PROGRAM}`,
        ...args,
      ]);
      has(stderr, "(read-only), so nothing was changed");
      equal([code, all()], [2, before]);
    });
  }
});

Deno.test("installs into the user's settings that run at once all land", async () => {
  const pc = machine();
  const roots = [1, 2, 3, 4].map(() => makeVault());
  await Promise.all(roots.map((root) => pc.install(root, "--scope", "user", "--with", "all")));
  has(read(`${pc.home}/.claude/settings.json`), ...roots);
});

Deno.test("so do two into one vault", async () => {
  const [pc, root] = [machine(), makeVault()];
  await Promise.all(["guard", "memory"].map((pack) => pc.install(root, "--with", pack)));
  equal(JSON.parse(read(`${root}/${OUR_FOLDER}/install.json`)).packs, ["core", "guard", "memory"]);
});

Deno.test("a .gitignore that gets no line of ours may be in any encoding", async () => {
  has(await machine().install(makeVault({ ".claude/.gitignore": new Uint8Array([0xFC]) }), "--agent", "pi"), "Restart");
});

Deno.test("git sees no file with a path of this machine", needs("git"), async (t) => {
  for (const scope of ["local", "user", "project"]) {
    await t.step(`in ${scope} scope, and does see the user's own`, async () => {
      const own = { [`${OUR_FOLDER}/mine.py`]: "", ".claude/.gitignore": "cache" };
      const { pc, root, cli } = await installed(own, "--scope", scope, "--with", "all");
      await exec("git", ["init", "-q", root]);
      const seen = (await pc.run("git", ["ls-files", "--others", "--exclude-standard"], { cwd: root })).stdout.trim()
        .split("\n");
      for (const path of seen) lacks(read(`${root}/${path}`), root, pc.home);
      has(seen.join(), "mine.py", "vault-hooks.yaml");

      await cli("uninstall");
      equal(read(`${root}/.claude/.gitignore`), "cache");
    });
  }
});
