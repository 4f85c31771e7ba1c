import { sessionOfTranscript } from "../../lib/agents/transcripts.ts";
import { testRows } from "../support/rows.ts";

const UUID = "0b9c1c6e-2f0a-4c57-9d3e-5a1f7c2b8e44";

testRows("the session of a transcript", ([path, rows]) => sessionOfTranscript(path, rows), [
  ["a fork's is its name, not its parent", [`/p/${UUID}.jsonl`, [{ sessionId: "parent" }]], UUID],
  ["a renamed one's stands in a row", ["/p/copy.jsonl", [null, { sessionId: "s" }]], "s"],
  ["Pi's stands in its first row", ["/p/2026_x.jsonl", [{ type: "session", id: "x" }]], "x"],
  ["nothing tells", ["/p/copy.jsonl", [{}]], ""],
]);
