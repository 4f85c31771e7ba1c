// Stores what is new in a conversation.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { transcriptFormatOf } from "../lib/agents/transcripts.ts";
import { capture, hasMemories } from "../lib/packs/memory/capture.ts";
import { probeMemory } from "../lib/packs/memory/store/open_memory.ts";
import { defineHook } from "../lib/protocol/hook.ts";
import { stateFolder } from "../lib/protocol/hook_options.ts";
import { runHooks } from "../lib/protocol/run_hook.ts";

const hook = defineHook({
  name: "memory_capture",
  concerns: hasMemories,
  handle: ({ event, vault, options, now }) =>
    capture({ event, vault, now, state: stateFolder(options), format: transcriptFormatOf(options.agent) }),
  probe: ({ options }) => probeMemory(stateFolder(options)),
});

await runHooks(ADAPTERS, [hook]);
