import * as fc from "fast-check";
import { withRegistrations } from "../../lib/agents/common/settings_text.ts";
import { entriesOf } from "../../lib/agents/transcripts.ts";
import { equal } from "../support/assert.ts";
import { testProperty } from "../support/fuzz.ts";

const ROWS = { seed: 6, runs: 1000, inputs: [fc.constantFrom("user", "assistant", "message"), fc.jsonValue()] };

testProperty("any row of a transcript gives text", ROWS, (type, content) => {
  for (const entry of entriesOf({ type, message: { role: "assistant", content } }, 0)) {
    equal(typeof entry.text, "string");
  }
});

const SETTINGS = {
  seed: 8,
  runs: 300,
  inputs: [fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }), { minKeys: 1 }), fc.constantFrom(0, 2, "\t")],
};
const OURS = ["A", "B", "A"].map((event, number) => ({ event, handler: { command: `ours ${number}`, args: [] } }));
const register = (text, registrations) =>
  withRegistrations(text, "settings.json", { wanted: registrations, isOurs: () => true });

testProperty("hooks can be added to any settings", SETTINGS, (settings, indent) => {
  equal(JSON.parse(register(JSON.stringify(settings, null, indent), OURS)).hooks.A.length, 2);
});

testProperty("taking the hooks out of any settings again gives the same bytes", SETTINGS, (settings, indent) => {
  const text = JSON.stringify(settings, null, indent);
  equal(register(register(text, OURS), []), text);
});
