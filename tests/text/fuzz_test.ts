import { redact } from "../../lib/text/redact.ts";
import { lacks } from "../support/assert.ts";
import { testProperty, textsFrom } from "../support/fuzz.ts";

const TEXTS = { seed: 6, runs: 1000, inputs: [textsFrom("token = : // @ sk- Bearer a1 < >")] };

testProperty("private text never survives redact(), whatever surrounds it", TEXTS, (text) => {
  lacks(redact(`${text}<private>${text}zebra</private>${text}`), "zebra");
});
