// Asks before a call that would lose work.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { guard } from "../lib/packs/guard/guard.ts";
import { runHook } from "../lib/protocol/run_hook.ts";

await runHook(ADAPTERS, { name: "guard", handle: guard });
