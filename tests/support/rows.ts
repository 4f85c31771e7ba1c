import { equal } from "./assert.ts";

/** Registers a test with one step for each row: the step's name, the input of `read`, and the expected result. */
export function testRows(name, read, rows) {
  Deno.test(name, async (t) => {
    for (const [step, input, expected] of rows) await t.step(step, () => equal(read(input), expected));
  });
}
