// The hooks that only read at a prompt, in one process.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { recallHook } from "../lib/packs/memory/recall_hook.ts";
import { promptHook } from "../lib/packs/prompt/prompt_hook.ts";
import { runHooks } from "../lib/protocol/run_hook.ts";

await runHooks(ADAPTERS, [promptHook, recallHook]);
