import { tryTo } from "../../lib/system/reading.ts";
import { tornFiles } from "../../lib/system/writer/journal.ts";
import { ChangedMeanwhile, Writer } from "../../lib/system/writer/writer.ts";
import { assert, equal } from "../support/assert.ts";
import { exec, needs } from "../support/machine.ts";
import { MemoryDisk } from "../support/memory_disk.ts";
import { CHECKOUT, read, scratch, snapshot, WINDOWS, write } from "../support/scratch.ts";

const bytes = (text) => new TextEncoder().encode(text);
const rewrite = (path, before, after) => ({ path, before: bytes(before), after: bytes(after) });
const JOURNAL = ".vault-hooks-writing";

/** The real disk, with `spy` called before each call on it or on an open file. */
function watched(spy) {
  const watch = (target, path) =>
    new Proxy({}, {
      get: (_, name) => (...args) => {
        spy(String(name), path ?? args[0]);
        const result = target[name](...args);
        return name === "openSync" ? watch(result, args[0]) : result;
      },
    });
  return watch(Deno);
}

/** A folder in which a writer was killed between writing `a.md` and cutting it to its new length. */
function killedMidway() {
  const root = write(scratch(), { "a.md": "a long old text" });
  let isDead = false;
  const disk = watched((name, path) => {
    isDead ||= name === "truncateSync" && path.endsWith("a.md");
    if (isDead && !/close|dispose/.test(name)) throw new Error("killed");
  });
  assert.throws(() => new Writer(disk).rewrite(root, [rewrite("a.md", "a long old text", "NEW")]), /killed/);
  return root;
}

Deno.test("a draft is flushed before it takes its file's place", () => {
  const [root, calls] = [scratch(), []];
  const writer = new Writer(watched((name) => calls.push(name)));
  writer.publish(writer.draft(`${root}/New/a.md`, [bytes("text")]), `${root}/New/a.md`);
  equal(calls.filter((name) => /^(write|sync|rename)/.test(name)), ["writeSync", "syncSync", "renameSync"]);
  equal(snapshot(root), { "New/a.md": "text" });
});

Deno.test("a rewritten note keeps its creation time and attributes", needs("python3"), async () => {
  const root = write(scratch(), { "a.md": "old text" });
  const python = (call) => exec("/usr/bin/python3", ["-c", `import os; print(os.${call})`], { cwd: root });
  const canTag = (await python("setxattr('a.md', 'user.tag', b'red')")).code === 0;
  const { birthtime, ino } = Deno.statSync(`${root}/a.md`);
  new Writer().rewrite(root, [rewrite("a.md", "old text", "new")]);

  const after = Deno.statSync(`${root}/a.md`);
  equal([snapshot(root), after.birthtime, after.ino], [{ "a.md": "new" }, birthtime, ino]);
  if (canTag) equal((await python("getxattr('a.md', 'user.tag')")).stdout, "b'red'\n");
});

Deno.test("a file that has changed since the plan is left, and the others are written", () => {
  const root = write(scratch(), { "a.md": "typed", "b.md": "old" });
  const failures = new Writer().rewrite(root, ["a.md", "b.md", "gone.md"].map((path) => rewrite(path, "old", "new")));
  equal([...failures].map(([path, error]) => [path, error instanceof ChangedMeanwhile]), [
    ["a.md", true],
    ["gone.md", true],
  ]);
  equal(snapshot(root), { "a.md": "typed", "b.md": "new" });
});

Deno.test("a second hard link keeps its text", { ignore: WINDOWS }, () => {
  const [root, outside] = [write(scratch(), { "a.md": "old" }), scratch()];
  Deno.linkSync(`${root}/a.md`, `${outside}/a.md`);
  new Writer().rewrite(root, [rewrite("a.md", "old", "new")]);
  equal([read(`${root}/a.md`), read(`${outside}/a.md`)], ["new", "old"]);
});

Deno.test("a note that a kill left half written", async (t) => {
  await t.step("is finished by the next writer", () => {
    const root = killedMidway();
    equal([read(`${root}/a.md`), tornFiles(Deno, root)], ["NEWong old text", ["a.md"]]);
    new Writer().recover(root);
    equal(snapshot(root), { "a.md": "NEW" });
  });
  await t.step("is left if someone has typed in it since", () => {
    const root = write(killedMidway(), { "a.md": "NEW and my text" });
    new Writer().recover(root);
    equal(snapshot(root), { "a.md": "NEW and my text" });
  });
  await t.step("is finished from a journal of the first format", () => {
    const root = write(scratch(), { "a.md": "NEWong old text" });
    Deno.copyFileSync(`${CHECKOUT}/fixtures/state/writing-v1/vault-hooks-writing`, `${root}/${JOURNAL}`);
    new Writer().recover(root);
    equal(snapshot(root), { "a.md": "NEW" });
  });
});

Deno.test("after a kill or a power cut at any write, a note is all old or all new", () => {
  const [before, after] = ["an old text of some length", "A NEW TEXT THAT IS LONGER THAN THE OLD"];
  const texts = new Set();
  for (const losesPower of [false, true]) {
    for (let last = 0; last < 40; last++) {
      const disk = new MemoryDisk(() => 0);
      disk.put("/vault/a.md", before);
      let writes = 0;
      disk.beforeWrite = () => assert.ok(writes++ < last);
      tryTo(() => new Writer(disk).rewrite("/vault", [rewrite("a.md", before, after)]));
      disk.beforeWrite = () => {};
      // The system may have put the note's bytes on the disk by itself, and not the journal's.
      disk.openSync("/vault/a.md").syncSync();
      if (losesPower) disk.cutPower();
      new Writer(disk).recover("/vault");
      texts.add(disk.snapshot("/vault")["a.md"]);
    }
  }
  equal([...texts], [before, after]);
});

Deno.test("the next writer flushes a note that a killed one has written whole", () => {
  const disk = new MemoryDisk(() => 0);
  disk.put("/vault/a.md", "old");
  let isDead = false;
  disk.beforeWrite = (kind, path) => assert.ok(!(isDead ||= kind === "sync" && path.endsWith("a.md")));
  tryTo(() => new Writer(disk).rewrite("/vault", [rewrite("a.md", "old", "new")]));
  disk.beforeWrite = () => {};
  new Writer(disk).recover("/vault");
  disk.cutPower();
  equal(disk.snapshot("/vault"), { "a.md": "new" });
});

Deno.test("a forged journal changes nothing outside the vault, and no hidden file", () => {
  const above = write(scratch(), { "a.md": "ab", "vault/.git/config": "ab" });
  const files = ["../a.md", ".git/config"].map((path) => ({ path, before: 2, after: 2 }));
  write(above, { [`vault/${JOURNAL}`]: `${JSON.stringify({ format: 1, files })}\naxxbaxxb\n` });
  new Writer().recover(`${above}/vault`);
  equal(snapshot(above), { "a.md": "ab", "vault/.git/config": "ab" });
});

Deno.test("a file that another program holds for a moment is tried again", () => {
  const root = write(scratch(), { "a.md": "text" });
  let refusals = 3;
  const disk = watched((name) => {
    if (name === "renameSync" && refusals-- > 0) throw new Deno.errors.PermissionDenied();
  });
  new Writer(disk).move(`${root}/a.md`, `${root}/b.md`);
  equal(snapshot(root), { "b.md": "text" });
});

Deno.test("the draft of a killed process goes with the next one in its folder", () => {
  const root = write(scratch(), { ".vault-hooks-draft-1-0": "half" });
  const writer = new Writer();
  writer.publish(writer.draft(`${root}/a.md`, [bytes("text")]), `${root}/a.md`);
  equal(snapshot(root), { "a.md": "text" });
});
