// Keeps the index of the notes, and names those that a prompt plainly concerns.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { NOTES } from "../lib/packs/notes/notes_format.ts";
import { relatedNotes } from "../lib/packs/notes/related_notes.ts";
import { defineHook } from "../lib/protocol/hook.ts";
import { stateFolder } from "../lib/protocol/hook_options.ts";
import { runHooks } from "../lib/protocol/run_hook.ts";
import { probeDatabase } from "../lib/state/probe_database.ts";

const hook = defineHook({
  name: "related_notes",
  concerns: (event) => event.kind === "start" || event.prompt.kind === "request",
  handle: ({ event, vault, options, now }) => relatedNotes({ event, vault, now, state: stateFolder(options) }),
  probe: ({ options }) => probeDatabase(stateFolder(options), NOTES),
});

await runHooks(ADAPTERS, [hook]);
