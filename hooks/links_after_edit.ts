// Tells the agent which links and files its edit or command has broken.
import { ADAPTERS } from "../lib/agents/mod.ts";
import { checkCall, mayDoHarm } from "../lib/checks/mod.ts";
import { defineHook, runHooks } from "../lib/protocol/mod.ts";

const hook = defineHook({
  name: "links_after_edit",
  concerns: (event) => mayDoHarm(event.call),
  handle: ({ event, vault }) => checkCall(vault, event),
});

await runHooks(ADAPTERS, [hook]);
