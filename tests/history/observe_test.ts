// Who changed what, as the real hooks record it.
import { DatabaseSync } from "node:sqlite";
import { equal, has, lacks } from "../support/assert.ts";
import { recording } from "../support/recording.ts";
import { WINDOWS } from "../support/scratch.ts";

const NOTES = { "A.md": "alpha\n", "B.md": "beta\n", "Sub/C.md": "gamma\n" };
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

Deno.test("the ledger sees every kind of call", async (t) => {
  const vault = await recording(NOTES);
  const { agent } = vault;
  const change = (path) => () => vault.put({ [path]: crypto.randomUUID() });
  const calls = [
    ["an Edit", () => agent.edit("A.md", "alpha", "omega"), "agent changed A.md"],
    ["a Write of a new note", () => agent.write("New/D.md", "delta"), "agent added New/D.md"],
    ["a script", () => agent.script(() => vault.remove("B.md")), "agent removed B.md"],
    ["a failed command", () => agent.script(change("A.md"), { failed: true }), "agent changed A.md"],
    ["PowerShell", () => agent.call("PowerShell", { command: "./tidy.ps1" }, change("A.md")), "agent changed A.md"],
    ["an MCP tool", () => agent.call("mcp__obsidian__patch", {}, change("A.md")), "agent changed A.md"],
    ["a move", () => agent.script(() => vault.move("Sub", "Moved")), "agent moved Sub/C.md -> Moved/C.md"],
    ["a subagent's call", async () => {
      const end = await agent.begin("Bash", { command: "make" }, { agent_id: "a1" });
      change("A.md")();
      await end();
    }, "agent changed A.md"],
  ];
  for (const [name, call, expected] of calls) {
    await t.step(name, async () => {
      await agent.prompt(name);
      await call();
      equal((await vault.changes())[0], [expected]);
    });
  }
});

Deno.test("what the user does between calls is from outside", async () => {
  const vault = await recording(NOTES);
  await vault.agent.prompt();
  vault.put({ "A.md": "typed\n", "B.md": "typed too\n" });
  await vault.agent.edit("A.md", "typed", "edited");
  await vault.agent.script(() => vault.remove("B.md"));
  equal(await vault.changes(), [[
    "outside changed A.md",
    "agent changed A.md",
    "outside changed B.md",
    "agent removed B.md",
  ]]);
});

Deno.test("what the user saves while they are asked for permission is from outside", async (t) => {
  const vault = await recording(NOTES);
  await t.step("beside a command", async () => {
    await vault.agent.prompt();
    const end = await vault.agent.begin("Bash", { command: "make" });
    await pause(50);
    vault.put({ "A.md": "typed\n" });
    await pause(1000);
    const began = Date.now();
    vault.put({ "B.md": "made\n" });
    // A busy machine may take seconds to start the hook, so the times are set as they would be without that.
    Deno.utimeSync(`${vault.root}/B.md`, new Date(), new Date(began + 60_000));
    await end({ duration_ms: Date.now() - began });
    equal((await vault.changes())[0], ["outside changed A.md", "agent changed B.md"]);
  });
  await t.step("in the note that an Edit then changes", async () => {
    await vault.agent.prompt();
    const file_path = `${vault.root}/Sub/C.md`;
    const end = await vault.agent.begin("Edit", { file_path, old_string: "gamma", new_string: "GAMMA" });
    await pause(1000);
    vault.put({ "Sub/C.md": "GAMMA\ntyped\n" });
    await end({ duration_ms: 5, tool_response: { originalFile: "gamma\ntyped\n" } });
    await vault.undo();
    equal(vault.text("Sub/C.md"), "gamma\ntyped\n");
  });
});

Deno.test("changes are unsure while nobody can tell whose they are", async (t) => {
  const vault = await recording(NOTES);
  const { agent } = vault;
  await t.step("a call that never ends", async () => {
    await agent.prompt();
    await agent.begin("Bash", { command: "make" });
    vault.put({ "A.md": "one" });
    await agent.stop();
    equal((await vault.changes())[0], ["unsure changed A.md"]);
  });
  await t.step("a command in the background, until it is over", async () => {
    await agent.prompt();
    await agent.script(() => {}, { tool_response: { backgroundTaskId: "b1" } });
    vault.remove("B.md");
    has((await agent.stop()).notice, "removed 1 note: B.md", "--unsure");
    vault.put({ "A.md": "two" });
    await agent.script();
    equal((await vault.changes())[0], ["outside changed A.md", "unsure removed B.md"]);
  });
  await t.step("of which the agent hears at its next prompt, without a command", async () => {
    const { context } = await agent.prompt();
    has(context, "removed 1 note: B.md", "tell the user");
    lacks(context, "--unsure");
  });
  await t.step("a loss that seems older than its call, because the hook after it starts late", async () => {
    await agent.prompt();
    const end = await agent.begin("Bash", { command: "make" });
    await pause(50);
    vault.put({ "A.md": "" });
    await pause(1000);
    has((await end({ duration_ms: 20 })).notice, "emptied 1 note");
    equal((await vault.changes())[0], ["unsure changed A.md"]);
  });
  await t.step("a removal while the user is asked for permission", async () => {
    vault.put({ "Old.md": "old" });
    await agent.prompt();
    const end = await agent.begin("Bash", { command: "make" });
    await pause(50);
    vault.remove("Old.md");
    await pause(3200);
    await end({ duration_ms: 20 });
    equal((await vault.changes())[0].at(-1), "unsure removed Old.md");
  });
  await t.step("commands of two sessions at once", async () => {
    const other = vault.session("s2");
    await agent.prompt();
    const endFirst = await agent.begin("Bash", { command: "make" });
    const endSecond = await other.begin("Bash", { command: "make" });
    vault.put({ "A.md": "three" });
    await endFirst();
    vault.put({ "Sub/C.md": "four" });
    await endSecond();
    equal((await vault.changes()).slice(0, 2), [["unsure changed Sub/C.md"], ["unsure changed A.md"]]);
  });
});

Deno.test("a command that only reads costs no scan", async () => {
  const vault = await recording(NOTES);
  await vault.agent.shell("grep -r alpha . | head -3; git status", () => vault.put({ "A.md": "typed" }));
  const db = new DatabaseSync(`${vault.state}/ledger.db`);
  const counts = {
    ...db.prepare("SELECT (SELECT count(*) FROM calls) AS calls, count(*) AS entries FROM entries").get(),
  };
  db.close();
  equal(counts, { calls: 0, entries: 0 });
});

Deno.test("one call is scanned once, however many hooks ask", async () => {
  const vault = await recording(
    { ...NOTES, ".vault-tools/vault-hooks.yaml": "workflow: { presets: verify }" },
    "workflow",
  );
  const call = { tool_name: "Bash", tool_input: { command: "make" }, tool_use_id: "t" };
  const fire = (name, only) => vault.pc.fire(vault.root, vault.agent.fieldsOf(name, call), { only });
  await fire("PreToolUse");
  vault.put({ "a.py": "print(1)" });
  await fire("PostToolUse", "history");
  vault.put({ "B.md": "after the first scan" });
  has((await fire("PostToolUse", "workflow")).workflow.context, "verify it");
  equal(await vault.changes(), [["agent added a.py"]]);
});

Deno.test("a write of the same size, with the old time put back, is seen", async () => {
  const vault = await recording(NOTES);
  const path = `${vault.root}/A.md`;
  const { mtime } = Deno.statSync(path);
  await pause(2100);
  await vault.agent.script(() => {
    vault.put({ "A.md": "ALPHA\n" });
    // Windows has no time of the last change of state, so there only a newer time tells.
    if (!WINDOWS) Deno.utimeSync(path, mtime, mtime);
  });
  equal(await vault.changes(), [["agent changed A.md"]]);
});

Deno.test("files that change by themselves are not followed, and those of a nested repository are", async () => {
  const vault = await recording(NOTES);
  const noise = [".obsidian/workspace.json", ".git/index", "code/node_modules/x/a.js", "code/.git/HEAD", ".DS_Store"];
  await vault.agent.script(() => vault.put(Object.fromEntries([...noise, "code/a.py"].map((path) => [path, "x"]))));
  equal(await vault.changes(), [["agent added code/a.py"]]);
});

Deno.test("a folder of thousands of generated files is one entry, and a note in it is still followed", async () => {
  const vault = await recording(NOTES);
  const built = Array.from({ length: 5000 }, (_, n) => [`build/${n % 10}/${n}.o`, ""]);
  await vault.agent.script(() => vault.put({ ...Object.fromEntries(built), "build/Report.md": "x" }));
  equal(await vault.changes(), [["agent added build/Report.md"]]);
  has((await vault.cli("doctor")).stdout, "Not protected (a folder of thousands of generated files), 1: build/");
});
