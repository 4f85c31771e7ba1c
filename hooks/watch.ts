// Sees to it that no subagent waits unnoticed. Grant: read the vault, read and write state, run tmux and ps.
import { runHook } from "../lib/protocol/run_hook.ts";
import { argument } from "../lib/protocol/stdio.ts";
import { probeDatabase } from "../lib/state/probe_database.ts";
import { stateFolder } from "../lib/state/state_folder.ts";
import { watch } from "../lib/watch/watch.ts";
import { WATCH } from "../lib/watch/watch_state.ts";

await runHook({
  name: "watch",
  events: ["UserPromptSubmit", "PostToolUse", "PostToolUseFailure", "Stop", "StopFailure", "Interrupt", "SessionStart"],
  handle: ({ event, vault }) =>
    watch(vault, event, { state: stateFolder(), wake: argument("wake"), env: Deno.env.get }),
  probe: () => probeDatabase(stateFolder(), WATCH),
});
