// Tells the agent which links its edit or command left dead.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { linksAfterCall, mayHarmLinks } from "../lib/checks/links_after_change.ts";
import { runHook } from "../lib/protocol/run_hook.ts";

await runHook(ADAPTERS, {
  name: "links_after_edit",
  concerns: (event) => mayHarmLinks(event.call),
  handle: ({ event, vault }) => linksAfterCall(vault, event.call, event.cwd),
});
