// Checks the rulebook after an edit or command that touched it, and the config likewise.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { probeChecker, rulebookAfterChanges } from "../lib/checks/rulebook_after_change.ts";
import { mayChangeFiles, rulebookAfterCommand } from "../lib/checks/rulebook_after_command.ts";
import { defineHook } from "../lib/protocol/hook.ts";
import { runHooks } from "../lib/protocol/run_hook.ts";
import { editedPaths } from "../lib/protocol/tool_call.ts";
import { vaultPath } from "../lib/vault/vault_path.ts";

const hook = defineHook({
  name: "rulebook_after_edit",
  concerns: ({ call }) => call.kind !== "shell" || mayChangeFiles(call),
  handle({ event, vault, options }) {
    const { call, cwd } = event;
    if (call.kind === "shell") return rulebookAfterCommand(vault, call, cwd, options.checker);

    const paths = call.kind === "edit" ? editedPaths(call) : [];
    return rulebookAfterChanges(vault, paths.flatMap((path) => vaultPath(vault, path) || []), options.checker);
  },
  probe: ({ vault, options }) => probeChecker(vault, options.checker),
});

await runHooks(ADAPTERS, [hook]);
