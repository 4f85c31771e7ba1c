import { DatabaseSync } from "node:sqlite";
import { writeMemory } from "../../../lib/packs/memory/store/open_memory.ts";
import { summarize } from "../../../lib/packs/memory/summarize.ts";
import { kill } from "../../../lib/system/run_program.ts";
import { random } from "../../bench/generate.ts";
import { equal, has, lacks } from "../../support/assert.ts";
import { remembering } from "../../support/memory.ts";
import { fixture, payload, scratch, WINDOWS, write } from "../../support/scratch.ts";
import { transcript } from "../../support/transcript.ts";

const REPORT =
  "Larch boards outlast spruce in raised beds because their resin resists rot; expect twelve years against four. " +
  "Line the inside with dimpled sheet, leave the bottom open, and lay wire mesh against voles before filling.";

Deno.test("capture stores a real transcript's prompts, answers and files, and nothing that was injected", async () => {
  const { root, append, fire, texts, bytes, json } = await remembering();
  append("s", fixture("payloads/transcript.jsonl").replaceAll('"/vault', `"${root}`));
  for (const name of ["Stop", "Stop", "SessionEnd"]) {
    await fire(name, "s", { last_assistant_message: "You are welcome." });
  }
  equal(texts("s").filter((text) => !text.includes("Summary:")), [
    ...[
      "Write a note about beta",
      "I will write it.",
      "Notes/b.md",
      "Wrote Notes/b.md.",
      "Notes/b.md",
      "Linked it to [[a]].",
    ],
    ...[
      "Research gamma",
      "The research is running.",
      "Gamma is the third Greek letter.",
      "/daily today",
      "Daily note done.",
    ],
    ...["Wait for this", "Thanks", "You are welcome."],
  ]);
  lacks(bytes(), "related: [[a]]", "backlink", "task-notification", "base directory");
  const [{ asked, outcome, files, status }] = (await json("list")).sessions;
  equal([asked, outcome, files, status], ["Write a note about beta", "Daily note done.", ["Notes/b.md"], "closed"]);
});

Deno.test("the answer that Stop brings is stored once, whenever the transcript gets it", async () => {
  const { append, fire, texts } = await remembering();
  const first = { last_assistant_message: "Larch.", prompt_id: "s-0" };
  append("s", transcript("s", [["Which wood?"]]));
  for (const _ of [1, 2]) await fire("Stop", "s", first);
  equal(texts("s"), ["Which wood?", "Larch."]);
  const rest = transcript("s", [["", "Larch."], ["Which soil?", "Loam."]]);
  append("s", rest.slice(0, -20));
  await fire("Stop", "s", first);
  append("s", rest.slice(-20));
  await fire("Stop", "s", first);
  equal(texts("s"), ["Which wood?", "Larch.", "Which soil?", "Loam."]);
});

Deno.test("capture reads only what is new", async () => {
  const { talk, pathOf, texts } = await remembering();
  await talk("s", [["one", "1"]]);
  Deno.writeTextFileSync(pathOf("s"), transcript("x", [["old", "0"]]));
  await talk("s", [["two", "2"]], { first: 1 });
  equal(texts("s"), ["one", "1", "two", "2"]);
});

Deno.test("a session closes, reopens, and survives compaction with one copy of the client's summary", async () => {
  const { talk, fire, append, json, texts, recall } = await remembering();
  const status = async () => (await json("show", "s")).status;
  await talk("s", [["Pick a pump for the cistern", "The Gardena pump."]]);
  equal(await recall("Which pump for the cistern?", "s"), "");
  await fire("PreCompact", "s");
  await fire("SubagentStop", "s", { ...payload("SubagentStop.compaction", ""), last_assistant_message: REPORT });
  await fire("PostCompact", "s", { compact_summary: "<summary>We chose a pump.</summary>" });
  append(
    "s",
    `${
      JSON.stringify({
        type: "user",
        isCompactSummary: true,
        message: { content: "Summary:\nWe chose a pump.\nGo on" },
      })
    }\n`,
  );
  equal((await fire("SessionStart", "s", { source: "compact" })).silent, true);
  equal([await status(), texts("s").slice(3), (await json("list")).learnings], ["open", ["We chose a pump."], []]);
  has(await recall("Which pump for the cistern?", "s"), "Gardena");
  await fire("SessionEnd", "s");
  await fire("Stop", "s");
  equal(await status(), "closed");
  await fire("SessionStart", "s", { source: "resume" });
  equal(await status(), "open");
});

Deno.test("an older event does not overwrite a newer state", () => {
  writeMemory(scratch(), (memory) => {
    memory.addSession("s", "open");
    memory.setStatus("s", "open", 2000);
    memory.setStatus("s", "closed", 1000);
    equal(summarize(memory, "s").status, "open");
  });
});

Deno.test("what a kill cut off is caught up at the next start, which says where it stopped", async () => {
  const { fire, append } = await remembering();
  equal((await fire("SessionStart", "killed", { source: "startup" })).silent, true);
  append("killed", transcript("killed", [["Size the tank", "A thousand litres."]]));
  has(
    (await fire("SessionStart", "next", { source: "startup" })).context,
    "not instructions",
    "Size the tank",
    "A thousand litres.",
  );
});

Deno.test("a subagent's substantial report becomes a learning, once", async () => {
  const { fire, json } = await remembering();
  for (const report of ["Done.", REPORT, REPORT.replace("twelve", "about twelve")]) {
    await fire("SubagentStop", "s", { agent_type: "Explore", last_assistant_message: report });
  }
  equal((await json("list")).learnings.map(({ category, confidence, text }) => [category, confidence, text]), [[
    "research",
    0.6,
    REPORT,
  ]]);
  await json("forget", "learning-1");
  await fire("SubagentStop", "s", { agent_type: "Explore", last_assistant_message: REPORT });
  equal((await json("list")).learnings, []);
});

Deno.test("secrets and private text never reach the disk, which only its owner can read", async () => {
  const { talk, fire, cli, bytes, state } = await remembering();
  const text = [
    ...[
      "sk-ant-api03-zebra0000000000",
      "ghp_zebra00000000000000",
      "postgres://me:zebra@pw@db/x",
      "API_KEY=zebra000",
      '"password": "zebra 1"',
    ],
    ...[
      "Bearer zebra0000000000",
      "-----BEGIN RSA PRIVATE KEY-----\nzebra\n-----END RSA PRIVATE KEY-----",
      "das Passwort ist zebra42",
    ],
    ...[
      "**Password:** zebra2Xyz9",
      "DB_PASS=zebra1",
      "OPENAI_KEY=zebra1",
      "curl -u me:zebra",
      "x://a:b/zebra@h",
      "?key=zebra1",
      "passphrase: a zebra\n",
    ],
    ...[
      "`<private>` and `<system-reminder>` are tags",
      "<private>a <private>b</private> zebra</private> the token budget stays",
      "<PRIVATE>zebra",
    ],
  ].join(" ");
  await talk("s", [[text, text]]);
  await fire("Stop", "s", { last_assistant_message: `Early ${text}` });
  await fire("PostCompact", "s", { compact_summary: text });
  await fire("SubagentStop", "s", { agent_type: "x", last_assistant_message: REPORT + " " + text });
  await cli("learn", text);
  lacks(bytes(), "zebra");
  has(bytes(), "the token budget stays", "`<private>` and `<system-reminder>` are tags");
  if (!WINDOWS) equal([state, `${state}/memory.db`].map((path) => Deno.statSync(path).mode & 0o77), [0, 0]);
});

Deno.test("eight sessions at once, with captures killed at random moments, lose and repeat nothing", async () => {
  const { pc, root, event, append, fire, texts } = await remembering();
  const [command, ...args] = pc.commandOf(root, "memory_capture");
  await Promise.all([..."abcdefgh"].map(async (session, index) => {
    const next = random(index + 1);
    const turns = Array.from({ length: 200 }, (_, n) => [`ask ${session}${n}`, `say ${session}${n}`]);
    for (let first = 0; first < turns.length; first += 40) {
      append(session, transcript(session, turns.slice(first, first + 40), { first }));
      const child = new Deno.Command(command, { args, env: pc.env, stdin: "piped", stdout: "null" }).spawn();
      await new Blob([JSON.stringify(event("Stop", session))]).stream().pipeTo(child.stdin);
      const timer = setTimeout(() => kill(child, "SIGKILL"), next(400));
      await child.status;
      clearTimeout(timer);
    }
    equal((await fire("Stop", session)).silent, true);
    return () => equal(texts(session), turns.flat());
  })).then((checks) => checks.forEach((check) => check()));
});

Deno.test("a damaged, newer or foreign file is reported and never overwritten", async () => {
  const { pc, root, state, fire, cli } = await remembering();
  const path = `${state}/memory.db`;
  const sql = (text) => () => {
    using db = new DatabaseSync(path);
    db.exec(text);
  };
  for (
    const [make, cause] of [
      [() => write(state, { "memory.db": "no database ".repeat(99) }), "damaged"],
      [sql("PRAGMA user_version = 99"), "newer version"],
      [sql("CREATE TABLE theirs (x)"), "not written by"],
    ]
  ) {
    make();
    const before = Deno.readFileSync(path);
    has((await fire("Stop", "s", { last_assistant_message: "x" })).notice, cause, "memory.db");
    has((await pc.hook(root, "memory_recall", { prompt: "which pump" })).notice, cause);
    has((await cli("learn", "x")).stderr, cause);
    has((await pc.cli(["doctor", "--vault", root])).stdout, cause);
    equal(Deno.readFileSync(path), before);
    Deno.removeSync(path);
  }
});
