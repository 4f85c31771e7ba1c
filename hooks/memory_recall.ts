// Adds what past conversations said of a prompt's subject.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { recall } from "../lib/packs/memory/recall.ts";
import { stateFolder } from "../lib/protocol/hook_options.ts";
import { runHook } from "../lib/protocol/run_hook.ts";

await runHook(ADAPTERS, {
  name: "memory_recall",
  concerns: ({ prompt }) => prompt.kind === "request" || prompt.kind === "command",
  handle: ({ event, vault, options, now }) => recall(vault, stateFolder(options), event, now),
});
