// Asks before a call that would lose work.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { guard } from "../lib/packs/guard/guard.ts";
import { defineHook } from "../lib/protocol/hook.ts";
import { runHooks } from "../lib/protocol/run_hook.ts";

const hook = defineHook({ name: "guard", handle: guard });

await runHooks(ADAPTERS, [hook]);
