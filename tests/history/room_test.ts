import { DatabaseSync } from "node:sqlite";
import { assert, equal, has } from "../support/assert.ts";
import { recording } from "../support/recording.ts";
import { CONFIG } from "../support/scratch.ts";

const randomText = (bytes) => Array.from({ length: bytes / 36 }, () => crypto.randomUUID()).join("");

function ageTurns(vault, days) {
  const db = new DatabaseSync(`${vault.state}/ledger.db`);
  db.prepare("UPDATE turns SET at = at - ? * 86400000").run(days);
  db.close();
}

Deno.test("turns older than history.days go, and every file's last state stays", async () => {
  const vault = await recording({ "A.md": "one", "B.md": "old" });
  await vault.agent.write("A.md", "two");
  ageTurns(vault, 31);
  await vault.agent.event("SessionStart", { source: "startup" });
  equal(await vault.changes(), []);

  await vault.agent.prompt();
  await vault.agent.script(() => vault.remove("A.md", "B.md"));
  await vault.undo();
  equal([vault.text("A.md"), vault.text("B.md")], ["two", "old"]);
});

Deno.test("past history.max_total_mb the oldest turns go, and the latest can be taken back", async () => {
  const vault = await recording({ [CONFIG]: "history: { max_total_mb: 1 }", "A.md": "start" });
  const texts = Array.from({ length: 8 }, () => randomText(250_000));
  const notices = [];
  for (const text of texts) {
    await vault.agent.prompt();
    await vault.agent.script(() => vault.put({ "A.md": text }));
    notices.push((await vault.agent.stop()).notice);
  }
  has(notices.join(), "The history is full");
  assert(Deno.statSync(`${vault.state}/ledger.db`).size < 1.1 * 2 ** 20);
  await vault.undo();
  equal(vault.text("A.md") === texts[6], true);
});

Deno.test("a turn with only the user's typing does not push out the agent's latest", async () => {
  const text = randomText(600_000);
  const vault = await recording({ [CONFIG]: "history: { max_total_mb: 1 }", "A.md": text });
  await vault.agent.script(() => vault.put({ "A.md": "" }));
  vault.put({ "B.md": randomText(600_000) });
  await vault.agent.prompt();
  await vault.agent.script();
  await vault.agent.stop();
  await vault.undo();
  equal(vault.text("A.md") === text, true);
});

Deno.test("while the config cannot be read, the last good settings hold", async () => {
  const config = "history:\n  days: 365\n  exclude: [Private]\n";
  const vault = await recording({ [CONFIG]: config, "A.md": "one", "Private/a.md": "mine" });
  await vault.agent.write("A.md", "two");
  ageTurns(vault, 100);
  vault.put({ [CONFIG]: config.replaceAll("  ", "\t") });
  await vault.agent.event("SessionStart", { source: "startup" });
  equal((await vault.changes()).at(-1), ["agent changed A.md"]);
  has((await vault.cli("doctor")).stdout, /excluded.*Private/);
});

Deno.test("a turn that is all unsure is not dropped as it ends", async () => {
  const text = randomText(600_000);
  const vault = await recording({ [CONFIG]: "history: { max_total_mb: 1 }", "A.md": text });
  await vault.agent.begin("Bash", { command: "make" });
  vault.put({ "A.md": randomText(600_000) });
  await vault.agent.stop();
  await vault.undo("--unsure");
  equal(vault.text("A.md") === text, true);
});
