import { has } from "../support/assert.ts";
import { runWithCappedHeap } from "../support/capped_heap.ts";
import { installed } from "../support/machine.ts";

const HOSTILE_LINES = [
  ["deep nesting", "$(".repeat(500_000)],
  ["a variable that keeps doubling", `a=x;${"a=$a$a;".repeat(100_000)}`],
  ["many operands", `rm ${"a ".repeat(100_000)}`],
  ["braces that keep doubling", `rm ${"{a,b}".repeat(40)}`],
  ["one long word", "x".repeat(5e6)],
];

Deno.test("the guard says that it could not check a command line with", async (t) => {
  const vault = await installed({}, "--with", "all");
  for (const [name, command] of HOSTILE_LINES) {
    await t.step(name, async () => {
      const answer = await runWithCappedHeap(vault, "guard", { tool_name: "Bash", tool_input: { command } });
      has(answer.reason, "could not be checked");
    });
  }
});
