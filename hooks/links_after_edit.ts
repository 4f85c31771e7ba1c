// Tells the agent which links and files its edit or command has broken.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { checkCall, mayDoHarm } from "../lib/checks/check_call.ts";
import { defineHook } from "../lib/protocol/hook.ts";
import { runHooks } from "../lib/protocol/run_hook.ts";

const hook = defineHook({
  name: "links_after_edit",
  concerns: (event) => mayDoHarm(event.call),
  handle: ({ event, vault }) => checkCall(vault, event),
});

await runHooks(ADAPTERS, [hook]);
