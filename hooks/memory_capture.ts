// Stores what is new in a conversation.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { capture, hasMemories } from "../lib/packs/memory/capture.ts";
import { MEMORY } from "../lib/packs/memory/memory_format.ts";
import { stateFolder } from "../lib/protocol/hook_options.ts";
import { runHook } from "../lib/protocol/run_hook.ts";
import { probeDatabase } from "../lib/state/probe_database.ts";

await runHook(ADAPTERS, {
  name: "memory_capture",
  concerns: hasMemories,
  handle: ({ event, vault, options, now }) => capture(vault, stateFolder(options), event, now),
  probe: ({ options }) => probeDatabase(stateFolder(options), MEMORY),
});
