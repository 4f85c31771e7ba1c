// Tells the agent which links its edit or command left dead. Grant: read the vault.
import { linksAfterCall } from "../lib/linkcheck/after_call.ts";
import { mayDamage } from "../lib/links/call_damage.ts";
import { runHook } from "../lib/protocol/run_hook.ts";

await runHook({
  name: "links_after_edit",
  events: ["PostToolUse", "PostToolUseFailure"],
  concerns: mayDamage,
  handle: ({ event, vault }) => linksAfterCall(vault, event),
});
