import { readRows } from "../../../lib/packs/memory/read_transcript.ts";
import { equal, has, lacks } from "../../support/assert.ts";
import { machine } from "../../support/machine.ts";
import { remembering } from "../../support/memory.ts";
import { makeVault, scratch, WINDOWS, write } from "../../support/scratch.ts";
import { transcript } from "../../support/transcript.ts";

const ROWS = transcript("s", [["The zebra's question", "The zebra's answer"]]);

Deno.test("no link leads capture where its grant does not", { ignore: WINDOWS }, async (t) => {
  const { root, pathOf, fire, bytes } = await remembering();
  const targets = {
    denied: `${root}/.claude/settings.json`,
    outside: `${scratch()}/other.jsonl`,
  };
  Deno.writeTextFileSync(targets.denied, ROWS.split("\n")[0]);
  Deno.writeTextFileSync(targets.outside, ROWS);

  for (const [session, target] of Object.entries(targets)) {
    await t.step(`the session's own transcript links to a file that is ${session}`, async () => {
      Deno.symlinkSync(target, pathOf(session));
      has((await fire("Stop", session)).notice, "may not read", pathOf(session));
      lacks(bytes(), "zebra");
    });
  }
  await t.step("the catch-up meets those links", async () => {
    const { notice, context } = await fire("SessionStart", "next");
    has(notice, pathOf("denied"), pathOf("outside"));
    lacks(context + bytes(), "zebra");
  });
});

Deno.test("a link that stays within the grant is followed", { ignore: WINDOWS }, async () => {
  const { append, pathOf, fire, texts } = await remembering();
  append("real", ROWS);
  Deno.symlinkSync(pathOf("real"), pathOf("s"));
  await fire("Stop", "s");
  equal(texts("s"), ["The zebra's question", "The zebra's answer"]);
});

Deno.test("transcripts are read where the client's whole folder is a link", { ignore: WINDOWS }, async () => {
  const pc = machine();
  const root = makeVault();
  Deno.symlinkSync(write(scratch(), { "projects/-vault/s.jsonl": ROWS }), `${pc.home}/.claude`);
  await pc.install(root, "--with", "memory");
  const transcript_path = `${pc.home}/.claude/projects/-vault/s.jsonl`;
  await pc.hook(root, "memory_capture", { hook_event_name: "SessionStart", session_id: "s", transcript_path });
  has((await pc.cli(["memory", "list", "--vault", root])).stdout, "The zebra's question");
});

Deno.test("a row that is too long is passed over whole, and counted", () => {
  const longRow = `"${"x".repeat(65 * 1024 * 1024)}"\n`;
  const path = `${write(scratch(), { "s.jsonl": `${longRow}{}\n` })}/s.jsonl`;
  const root = scratch();
  const { rows, next, damaged } = readRows({ root, realRoot: root }, path, 0);
  equal({ rows, next, damaged }, { rows: [], next: longRow.length, damaged: 1 });
});

Deno.test("a row that follows a torn one on its line is read", () => {
  const [prompt, answer] = ROWS.split("\n");
  const root = write(scratch(), { "s.jsonl": `${prompt.slice(0, -9)}\0\0${answer}\n${prompt.slice(0, 30)}\n` });
  const { rows, damaged } = readRows({ root, realRoot: root }, `${root}/s.jsonl`, 0);
  equal([rows.map((row) => row.value), damaged], [[JSON.parse(answer)], 2]);
});
