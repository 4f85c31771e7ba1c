// Sees to it that no subagent waits unnoticed. Grant: read the vault, read and write state, run tmux and ps.
import { watch } from "../lib/packs/watch/watch.ts";
import { WATCH } from "../lib/packs/watch/watch_state.ts";
import { runHook } from "../lib/protocol/run_hook.ts";
import { probeDatabase } from "../lib/state/probe_database.ts";
import { stateFolder } from "../lib/state/state_folder.ts";
import { argument } from "../lib/system/stdio.ts";

await runHook({
  name: "watch",
  events: ["UserPromptSubmit", "PostToolUse", "PostToolUseFailure", "Stop", "StopFailure", "Interrupt", "SessionStart"],
  handle: ({ event, vault }) =>
    watch(vault, event, { state: stateFolder(), wake: argument("wake"), env: Deno.env.get }),
  probe: () => probeDatabase(stateFolder(), WATCH),
});
