// Stores what is new in a conversation. Grant: read the vault and transcripts, read and write the state.
import { capture, hasMemories } from "../lib/packs/memory/capture.ts";
import { MEMORY } from "../lib/packs/memory/memory_format.ts";
import { runHook } from "../lib/protocol/run_hook.ts";
import { probeDatabase } from "../lib/state/probe_database.ts";
import { stateFolder } from "../lib/state/state_folder.ts";

await runHook({
  name: "memory_capture",
  events: ["Stop", "SubagentStop", "PreCompact", "PostCompact", "SessionStart", "SessionEnd"],
  concerns: hasMemories,
  handle: ({ event, vault, now }) => capture(vault, stateFolder(), event, now),
  probe: () => probeDatabase(stateFolder(), MEMORY),
});
