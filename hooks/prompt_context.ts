// Adds standing rules, fitting skills and hints to a prompt.
import { ADAPTERS } from "../lib/agents/mod.ts";
import { promptHook } from "../lib/packs/prompt/mod.ts";
import { runHooks } from "../lib/protocol/mod.ts";

await runHooks(ADAPTERS, [promptHook]);
