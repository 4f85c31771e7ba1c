// Tells the agent which links and files its edit or command has broken.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { checkCall, mayDoHarm } from "../lib/checks/check_call.ts";
import { runHook } from "../lib/protocol/run_hook.ts";

await runHook(ADAPTERS, {
  name: "links_after_edit",
  concerns: (event) => mayDoHarm(event.call),
  handle: ({ event, vault }) => checkCall(vault, event),
});
