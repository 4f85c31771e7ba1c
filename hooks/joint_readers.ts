// The hooks that only read at a prompt, in one process.
import { ADAPTERS } from "../lib/agents/mod.ts";
import { recallHook } from "../lib/packs/memory/mod.ts";
import { promptHook } from "../lib/packs/prompt/mod.ts";
import { runHooks } from "../lib/protocol/mod.ts";

await runHooks(ADAPTERS, [promptHook, recallHook]);
