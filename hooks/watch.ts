// Sees to it that no subagent waits unnoticed.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { watchHook } from "../lib/packs/watch/watch_hook.ts";
import { runHooks } from "../lib/protocol/run_hook.ts";

await runHooks(ADAPTERS, [watchHook]);
