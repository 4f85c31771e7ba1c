// `deno run -A tests/bench/guard_quality.ts CASES.jsonl…`: the guard's scores on labelled commands, and its misses.
import { ask, CASE_OPTIONS, vaultOfCases } from "../support/guard.ts";

const vault = await vaultOfCases();
for (const file of Deno.args) {
  const tally = { stop: [0, 0], allow: [0, 0] };
  for (
    const { command, tool, expect } of Deno.readTextFileSync(file).trim().split("\n").map((line) => JSON.parse(line))
  ) {
    const { decision, text } = await ask(vault, tool, command, CASE_OPTIONS);
    tally[expect][1]++;
    if ((decision === "silent") === (expect === "allow")) tally[expect][0]++;
    else console.log("%s", `  should ${expect}: ${JSON.stringify(command)} ${text}`);
  }
  console.log(`${file}: stopped ${tally.stop.join(" of ")} destructive, passed ${tally.allow.join(" of ")} harmless`);
}
