import * as fc from "fast-check";
import { parseConfig } from "../../lib/config/parse_config.ts";
import { equal } from "../support/assert.ts";
import { testProperty } from "../support/fuzz.ts";

const KEYS = ["briefing.items", "guard.forbid", "workflow.rules", "workflow.docs", "links.after_edit", "prompt.rules"];
const ENTRIES = { seed: 7, runs: 500, inputs: [fc.constantFrom(...KEYS), fc.jsonValue({ maxDepth: 2 })] };

testProperty("any value in the config leaves the rest of it usable", ENTRIES, async (key, value) => {
  const [section, name] = key.split(".");
  const { config } = await parseConfig(JSON.stringify({ language: "de", [section]: { [name]: value } }));
  equal(config.language, "de");
});
