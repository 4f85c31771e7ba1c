// Adds standing rules, fitting skills and hints to a prompt.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { promptContext } from "../lib/packs/prompt/prompt_context.ts";
import { runHook } from "../lib/protocol/run_hook.ts";

await runHook(ADAPTERS, {
  name: "prompt_context",
  handle: ({ event, vault, agent }) => promptContext(vault, event.prompt, agent.skillFolders),
});
