// Tells the agent what in the vault needs attention. Grant: read the vault.
import { briefing } from "../lib/packs/briefing/briefing.ts";
import { runHook } from "../lib/protocol/run_hook.ts";

await runHook({
  name: "session_start",
  events: ["SessionStart"],
  concerns: ({ source }) => source !== "fork",
  handle: ({ vault, now }) => briefing(vault, now),
});
