// Adds what past conversations said of a prompt's subject.
import { ADAPTERS } from "../lib/agents/mod.ts";
import { recallHook } from "../lib/packs/memory/mod.ts";
import { runHooks } from "../lib/protocol/mod.ts";

await runHooks(ADAPTERS, [recallHook]);
