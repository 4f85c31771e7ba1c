// Stores what is new in a conversation.
import { ADAPTERS, transcriptFormatOf } from "../lib/agents/mod.ts";
import { capture, hasMemories, probeMemory } from "../lib/packs/memory/mod.ts";
import { defineHook, runHooks, stateFolder } from "../lib/protocol/mod.ts";

const hook = defineHook({
  name: "memory_capture",
  concerns: hasMemories,
  handle: ({ event, vault, options, now }) =>
    capture({ event, vault, now, state: stateFolder(options), format: transcriptFormatOf(options.agent) }),
  probe: ({ options }) => probeMemory(stateFolder(options)),
});

await runHooks(ADAPTERS, [hook]);
