// Follow-up tasks, stop gates, autosave and the loop. Grant: read the vault, read and write state, run the checker and git.
import { WORKFLOW } from "../lib/packs/workflow/session.ts";
import { STEPS, workflow } from "../lib/packs/workflow/workflow.ts";
import { runHook } from "../lib/protocol/run_hook.ts";
import { probeDatabase } from "../lib/state/probe_database.ts";
import { stateFolder } from "../lib/state/state_folder.ts";

await runHook({
  name: "workflow",
  events: Object.keys(STEPS),
  handle: ({ event, vault, now }) => workflow(vault, stateFolder(), event, now),
  probe: () => probeDatabase(stateFolder(), WORKFLOW),
});
