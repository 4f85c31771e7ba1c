// Follow-up tasks, stop gates, autosave and the loop.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { workflowHook } from "../lib/packs/workflow/workflow_hook.ts";
import { runHooks } from "../lib/protocol/run_hook.ts";

await runHooks(ADAPTERS, [workflowHook]);
