import { escapePattern } from "../../lib/text/words.ts";
import { equal } from "../support/assert.ts";

Deno.test("escapePattern() gives a pattern that matches the text itself", () => {
  const text = "^a.b*c+d?(e)[f]{1}|\\$";
  equal(new RegExp(escapePattern(text)).exec(`x${text}x`)?.[0], text);
});
