// Adds standing rules, fitting skills and hints to a prompt.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { promptHook } from "../lib/packs/prompt/prompt_hook.ts";
import { runHooks } from "../lib/protocol/run_hook.ts";

await runHooks(ADAPTERS, [promptHook]);
