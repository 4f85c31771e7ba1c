// Follow-up tasks, stop gates, autosave and the loop.
import { ADAPTERS } from "../lib/agents/mod.ts";
import { workflowHook } from "../lib/packs/workflow/mod.ts";
import { runHooks } from "../lib/protocol/mod.ts";

await runHooks(ADAPTERS, [workflowHook]);
