// Tells the agent which links its edit or command left dead.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { mayDamage } from "../lib/links/call_damage.ts";
import { linksAfterCall } from "../lib/packs/linkcheck/after_call.ts";
import { runHook } from "../lib/protocol/run_hook.ts";

await runHook(ADAPTERS, {
  name: "links_after_edit",
  concerns: (event) => mayDamage(event.call),
  handle: linksAfterCall,
});
