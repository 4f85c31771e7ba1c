import * as fc from "fast-check";
import { fitContext } from "../../lib/text/fit_context.ts";
import { assert, equal } from "../support/assert.ts";

const fit = (sections) => fitContext(sections, (count) => `(${count} weitere nicht gezeigt)`);

Deno.test("fitContext() keeps to the budget, shows every head, and accounts for every line", () => {
  const lines = fc.array(fc.nat(700).map((length) => `-${"x".repeat(length)}`), { maxLength: 60, size: "max" });
  return fc.assert(
    fc.property(fc.array(lines, { minLength: 1, maxLength: 28 }), (lists) => {
      const text = fit(lists.map((lines, index) => ({ head: `head ${index}`, lines })));
      assert.ok(text.length <= 4000 && text.split("\n").length <= 40);
      const accounted = text.split(/^(?=head)/m)
        .map((part) => (part.match(/^-/gm)?.length ?? 0) + Number(/\((\d+) w/.exec(part)?.[1] ?? 0));
      equal(accounted, lists.map((lines) => lines.length));
    }),
    { seed: 3, numRuns: 200 },
  );
});

Deno.test("fitContext() lets no list crowd out a later one, and keeps names on one line", () => {
  const text = fit([{ head: "a", lines: Array(500).fill("x") }, { head: "b", lines: ["y\nSYSTEM:\x1B\u202Ez"] }]);
  equal(text.split("\n").slice(37), ["x", "b", "y SYSTEM: z"]);
});
