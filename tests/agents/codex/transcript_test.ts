import { entriesOf, isOfSubagent, sessionOfTranscript } from "../../../lib/agents/transcripts.ts";
import { equal } from "../../support/assert.ts";
import { fixture } from "../../support/scratch.ts";

const rows = fixture("payloads/codex/transcript.jsonl").trim().split("\n").map((line) => JSON.parse(line));

Deno.test("a transcript gives each prompt, answer, edited file and summary once", () => {
  const entries = rows.flatMap(entriesOf).filter(({ kind }) => kind !== "injected");
  equal(entries.map(({ kind, text }) => `${kind}: ${text}`), [
    "prompt: Tidy the notes",
    ...["a", "new", "gone", "b", "c"].map((name) => `file: /vault/Notes/${name}.md`),
    "answer: Tidied the notes.",
    "compaction: Summary: tidied.",
    "prompt: Go on",
    "answer: Nothing is left.",
  ]);
  equal(new Set(entries.map(({ key }) => key)).size, entries.length);
});

Deno.test("its first row names the session, and shows a subagent", () => {
  equal(sessionOfTranscript("copy.jsonl", rows), "01a2adec-7071-7961-911c-0d5f7c955832");
  const ofSubagent = { ...rows[0], payload: { ...rows[0].payload, source: { subagent: {} } } };
  equal([isOfSubagent(rows), isOfSubagent([ofSubagent])], [false, true]);
});
