// Sees to it that no subagent waits unnoticed.
import { ADAPTERS } from "../lib/agents/mod.ts";
import { watchHook } from "../lib/packs/watch/mod.ts";
import { runHooks } from "../lib/protocol/mod.ts";

await runHooks(ADAPTERS, [watchHook]);
