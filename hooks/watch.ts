// Sees to it that no subagent waits unnoticed.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { watch } from "../lib/packs/watch/watch.ts";
import { WATCH } from "../lib/packs/watch/watch_state.ts";
import { stateFolder } from "../lib/protocol/hook_options.ts";
import { runHook } from "../lib/protocol/run_hook.ts";
import { probeDatabase } from "../lib/state/probe_database.ts";

await runHook(ADAPTERS, {
  name: "watch",
  handle: watch,
  probe: ({ options }) => probeDatabase(stateFolder(options), WATCH),
});
