// The hooks that follow every call, in one process. The history comes first, so that it records whatever else fails.
import { ADAPTERS } from "../lib/agents/mod.ts";
import { historyHook } from "../lib/packs/history/mod.ts";
import { watchHook } from "../lib/packs/watch/mod.ts";
import { workflowHook } from "../lib/packs/workflow/mod.ts";
import { runHooks } from "../lib/protocol/mod.ts";

await runHooks(ADAPTERS, [historyHook, workflowHook, watchHook]);
