// Adds what past conversations said of a prompt's subject. Grant: read the vault and the state.
import { recall } from "../lib/packs/memory/recall.ts";
import { promptKind } from "../lib/protocol/prompt_kind.ts";
import { runHook } from "../lib/protocol/run_hook.ts";
import { stateFolder } from "../lib/state/state_folder.ts";

await runHook({
  name: "memory_recall",
  events: ["UserPromptSubmit"],
  concerns: ({ prompt }) => /request|command/.test(promptKind(prompt)),
  handle: ({ event, vault, now }) => recall(vault, stateFolder(), event, now),
});
