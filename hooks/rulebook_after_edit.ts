// Checks the rulebook after an edit of the instruction layer. Grant: read the vault, run the checker.
import { isInstruction } from "../lib/instructions/instruction_files.ts";
import { toolFile } from "../lib/protocol/event.ts";
import { runHook } from "../lib/protocol/run_hook.ts";
import { vaultPath } from "../lib/vault/open_vault.ts";

const feature = () => import("../lib/packs/rulebook/after_edit.ts");

await runHook({
  name: "rulebook_after_edit",
  events: ["PostToolUse"],
  concerns: (event) => toolFile(event) !== "",
  async handle({ event, vault }) {
    const path = vaultPath(vault, toolFile(event));
    if (path && isInstruction(vault, path)) return (await feature()).rulebookAfterEdit(vault, path);
  },
  probe: async ({ vault }) => (await feature()).probeChecker(vault),
});
