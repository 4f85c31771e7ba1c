// Tells the agent which links its edit or command left dead. Grant: read the vault.
import { mayDamage } from "../lib/links/call_damage.ts";
import { linksAfterCall } from "../lib/packs/linkcheck/after_call.ts";
import { runHook } from "../lib/protocol/run_hook.ts";

await runHook({
  name: "links_after_edit",
  events: ["PostToolUse", "PostToolUseFailure"],
  concerns: mayDamage,
  handle: ({ event, vault }) => linksAfterCall(vault, event),
});
