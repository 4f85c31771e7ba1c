// Stores what is new in a conversation.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { transcriptFormatOf } from "../lib/agents/transcripts.ts";
import { capture, hasMemories } from "../lib/packs/memory/capture.ts";
import { probeMemory } from "../lib/packs/memory/store/open_memory.ts";
import { stateFolder } from "../lib/protocol/hook_options.ts";
import { runHook } from "../lib/protocol/run_hook.ts";

await runHook(ADAPTERS, {
  name: "memory_capture",
  concerns: hasMemories,
  handle: ({ event, vault, options, now }) =>
    capture({ event, vault, now, state: stateFolder(options), format: transcriptFormatOf(options.agent) }),
  probe: ({ options }) => probeMemory(stateFolder(options)),
});
