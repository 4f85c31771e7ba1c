// Adds what past conversations said of a prompt's subject.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { recallHook } from "../lib/packs/memory/recall_hook.ts";
import { runHooks } from "../lib/protocol/run_hook.ts";

await runHooks(ADAPTERS, [recallHook]);
