// Asks before a call that would lose work.
import { ADAPTERS } from "../lib/agents/mod.ts";
import { guard } from "../lib/packs/guard/mod.ts";
import { defineHook, runHooks } from "../lib/protocol/mod.ts";

const hook = defineHook({ name: "guard", handle: guard });

await runHooks(ADAPTERS, [hook]);
