// The hooks that follow every call, in one process. The history comes first, so that it records whatever else fails.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { historyHook } from "../lib/packs/history/history_hook.ts";
import { watchHook } from "../lib/packs/watch/watch_hook.ts";
import { workflowHook } from "../lib/packs/workflow/workflow_hook.ts";
import { runHooks } from "../lib/protocol/run_hook.ts";

await runHooks(ADAPTERS, [historyHook, workflowHook, watchHook]);
