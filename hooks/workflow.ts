// Follow-up tasks, stop gates, autosave and the loop.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { WORKFLOW } from "../lib/packs/workflow/session.ts";
import { workflow } from "../lib/packs/workflow/workflow.ts";
import { stateFolder } from "../lib/protocol/hook_options.ts";
import { runHook } from "../lib/protocol/run_hook.ts";
import { probeDatabase } from "../lib/state/probe_database.ts";

await runHook(ADAPTERS, {
  name: "workflow",
  handle: workflow,
  probe: ({ options }) => probeDatabase(stateFolder(options), WORKFLOW),
});
