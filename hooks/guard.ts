// Asks before a call that would lose work. Grant: read the vault, and the variables that name the home and temp folders.
import { guard } from "../lib/packs/guard/guard.ts";
import { runHook } from "../lib/protocol/run_hook.ts";

await runHook({
  name: "guard",
  events: ["PreToolUse"],
  handle: ({ event, vault }) => guard(vault, event, Deno.env.get),
});
