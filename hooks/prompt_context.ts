// Adds standing rules, fitting skills and hints to a prompt. Grant: read the vault.
import { promptContext } from "../lib/packs/prompt/prompt_context.ts";
import { runHook } from "../lib/protocol/run_hook.ts";

await runHook({
  name: "prompt_context",
  events: ["UserPromptSubmit"],
  handle: ({ event, vault }) => promptContext(vault, event.prompt),
});
