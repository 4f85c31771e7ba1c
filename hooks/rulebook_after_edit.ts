// Checks the rulebook after an edit of the instruction layer, and the config after an edit of that.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { probeChecker, rulebookAfterChanges } from "../lib/checks/rulebook_after_change.ts";
import { runHook } from "../lib/protocol/run_hook.ts";
import { vaultPath } from "../lib/vault/vault_path.ts";

await runHook(ADAPTERS, {
  name: "rulebook_after_edit",
  handle({ event, vault, options }) {
    const files = event.call.kind === "edit" ? event.call.files : [];
    return rulebookAfterChanges(vault, files.flatMap((file) => vaultPath(vault, file.path) || []), options.checker);
  },
  probe: ({ vault, options }) => probeChecker(vault, options.checker),
});
