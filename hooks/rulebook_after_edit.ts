// Checks the rulebook after an edit of the instruction layer, and the config after an edit of that.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { probeChecker, rulebookAfterCall } from "../lib/packs/rulebook/after_edit.ts";
import { runHook } from "../lib/protocol/run_hook.ts";

await runHook(ADAPTERS, { name: "rulebook_after_edit", handle: rulebookAfterCall, probe: probeChecker });
