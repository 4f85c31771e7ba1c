// Seeded fuzzing of the parsers that are our own: no text makes them throw, and their results stay in bounds.
import * as fc from "fast-check";

/** Texts of up to 30 pieces, drawn from blanks, line breaks and the words of `pieces`. */
export function textsFrom(pieces) {
  const piece = fc.constantFrom(" ", " ", "\n", ...pieces.split(" "));
  return fc.array(piece, { maxLength: 30, size: "max" }).map((parts) => parts.join(""));
}

/** Registers a test that `claim` holds for `runs` draws of `inputs`. */
export function testProperty(name, { seed, runs, inputs }, claim) {
  const property = fc.asyncProperty(...inputs, async (...values) => await claim(...values));
  Deno.test(name, () => fc.assert(property, { seed, numRuns: runs }));
}
