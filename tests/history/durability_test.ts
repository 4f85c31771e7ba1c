// Kills, a full disk, and several agents at once lose nothing that was recorded.
import { DatabaseSync } from "node:sqlite";
import { assert, equal, has } from "../support/assert.ts";
import { answerOf, needs } from "../support/machine.ts";
import { dyingAfter, manyNotes, recording } from "../support/recording.ts";
import { makeVault, scratch, write } from "../support/scratch.ts";

const READING = ["lstatSync", "readDirSync", "readFileSync"];
const WRITING = ["truncateSync", "syncSync", "renameSync", "removeSync", "mkdirSync", "utimeSync"];

/** The history hook's command line and input for the end of a script. */
async function aboutToEnd(vault, id) {
  const call = { tool_name: "Bash", tool_input: { command: "python3 tidy.py" }, tool_use_id: id };
  await vault.agent.event("PreToolUse", call);
  const stdin = JSON.stringify({ cwd: vault.root, ...vault.agent.fieldsOf("PostToolUse", call) });
  const [deno, run, ...args] = vault.pc.commandOf(vault.root, "history");
  return { deno, run, args, stdin };
}

Deno.test("hooks that die at any point of a scan lose nothing", async () => {
  const vault = await recording({ ...manyNotes("A", 12), ...manyNotes("B", 12) });
  const before = vault.disk();
  await vault.agent.prompt();
  const codes = [];
  for (let round = 0; round < 12; round++) {
    const { deno, run, args, stdin } = await aboutToEnd(vault, `k${round}`);
    vault.remove(`A/n${round}.md`);
    vault.put({ [`B/n${round}.md`]: `changed ${round}` });
    codes.push((await vault.pc.run(deno, [run, ...dyingAfter(round * 5, READING), ...args], { stdin })).code);
  }
  assert(codes.filter((code) => code === 137).length >= 6, String(codes));
  await vault.agent.stop();
  equal((await vault.undo("--unsure")).code, 0);
  equal(vault.disk(), before);
});

Deno.test("hooks that are killed at random moments lose nothing", async () => {
  const vault = await recording(manyNotes("A", 300));
  const before = vault.disk();
  await vault.agent.prompt();
  for (let round = 0; round < 12; round++) {
    const { deno, run, args, stdin } = await aboutToEnd(vault, `k${round}`);
    vault.put(Object.fromEntries(Object.keys(manyNotes("A", 300)).map((path) => [path, `${path} ${round}`])));
    const options = { args: [run, ...args], env: vault.pc.env, clearEnv: true, stdin: "piped", stdout: "null" };
    const child = new Deno.Command(deno, options).spawn();
    await new Blob([stdin]).stream().pipeTo(child.stdin);
    const timer = setTimeout(() => child.kill("SIGKILL"), 20 + round * 15);
    await child.status;
    clearTimeout(timer);
  }
  await vault.agent.stop();
  equal((await vault.undo("--unsure")).code, 0);
  equal(vault.disk(), before);
});

Deno.test("an undo that dies at any of its writes is finished by the next", async (t) => {
  const vault = await recording({ ...manyNotes("Gone/Deep", 2), ...manyNotes("Stay", 3), "X.md": "x", "Y.md": "y" });
  const before = vault.disk();
  for (let writes = 0, hasDied = true; hasDied; writes += 2) {
    await t.step(`after ${writes} writes`, async () => {
      await vault.agent.prompt();
      await vault.agent.script(() => {
        vault.remove("Gone");
        vault.move("X.md", "Y.md");
        vault.move("Stay/n0.md", "n0.md");
        vault.put({ "Stay/n1.md": "changed", "New/a.md": "new" });
      });
      hasDied = false;
      const { code } = await vault.cliWith(dyingAfter(writes, WRITING), "undo", "--yes");
      if (code === 137) equal((await vault.undo()).code, 0);
      equal(vault.disk(), before);
      hasDied = code === 137;
    });
  }
});

Deno.test("a hook between a killed undo and the next does not confuse it", async () => {
  const vault = await recording(manyNotes("A", 6));
  const before = vault.disk();
  await vault.agent.script(() => vault.remove("A"));
  equal((await vault.cliWith(dyingAfter(3, ["renameSync"]), "undo", "--yes")).code, 137);
  has((await vault.agent.prompt()).notice, "half done: 3 of 6 files");
  await vault.agent.script();
  has((await vault.cli("changes")).stdout, /undo of turn 1 .*half done: 3 of 6/, /Turn 1.*\(6 files removed\)/);
  equal((await vault.cli("doctor")).code, 1);
  equal([(await vault.undo()).code, vault.disk()], [0, before]);
});

Deno.test("a first snapshot that is killed keeps what it has, and the next hook reads the rest", async () => {
  const vault = await recording();
  const [root, state] = [makeVault(manyNotes("A", 700)), scratch()];
  const flags = dyingAfter(600, ["readFileSync"], /\.md$/);
  equal((await vault.cliWith(flags, "install", "--with", "history", "--state", state, "--vault", root)).code, 137);
  function countCopies() {
    using db = new DatabaseSync(`${state}/ledger.db`);
    return db.prepare("SELECT count(*) AS count FROM contents").get().count;
  }
  equal(countCopies(), 500);
  await vault.pc.fire(root, { hook_event_name: "SessionStart", source: "startup" });
  assert(countCopies() > 700);
});

Deno.test("several agents that edit at once lose no change", async () => {
  const vault = await recording(manyNotes("A", 16));
  const before = vault.disk();
  await Promise.all([0, 1, 2, 3].map(async (number) => {
    const agent = vault.session(`s${number}`);
    await agent.prompt();
    for (let n = number; n < 16; n += 4) {
      await (n % 8 < 4 ? agent.write(`A/n${n}.md`, `by ${number}`) : agent.script(() => vault.remove(`A/n${n}.md`)));
    }
    await agent.stop();
  }));
  equal((await vault.undo("--since", "1", "--unsure")).code, 0);
  equal(vault.disk(), before);
});

Deno.test(
  "on a full disk the hook says so, the links are still checked, and nothing recorded is lost",
  needs("bash"),
  async () => {
    const vault = await recording({ "A.md": "[[B]]", "B.md": "beta" });
    const before = vault.disk();
    const call = { tool_name: "Bash", tool_input: { command: "rm B.md; make" }, tool_use_id: "t" };
    await vault.agent.event("PreToolUse", call);
    vault.remove("B.md");
    write(vault.root, { "Large.md": "x".repeat(2_000_000) });

    // No file may grow past 200 KB.
    const limited = ["-c", 'trap "" XFSZ; ulimit -f 200; exec "$@"', "-", ...vault.pc.commandOf(vault.root, "history")];
    const stdin = JSON.stringify({ cwd: vault.root, ...vault.agent.fieldsOf("PostToolUse", call) });
    const { notice, context } = answerOf(await vault.pc.run("/usr/bin/bash", limited, { stdin }));
    has(notice, "history failed");
    has(context, "A.md:1 -> [[B]]");

    await vault.agent.stop();
    equal([(await vault.undo("--unsure")).code, vault.disk()], [0, before]);
  },
);
