// Which calls the workflow has to know of. It is not even loaded for the others.
import { reachOf } from "../../history/mod.ts";
import type { EventOf } from "../../protocol/mod.ts";
import type { Vault } from "../../vault/mod.ts";

/** The presets that look at what a call did, whether or not it changed a file. */
const PRESETS_ON_ANY_CALL = ["docs", "research"];

/** Whether anything in the config needs to know what calls change. */
export function followsCalls({ config }: Vault): boolean {
  const { presets, rules, gates, autosave } = config.workflow;
  return autosave || presets.length + rules.length > 0 || gates.some((gate) => gate !== "tasks");
}

/** Whether any step could have work at a call. */
export async function mayConcernWorkflow(
  vault: Vault,
  event: EventOf<"beforeTool" | "afterTool" | "toolFailed">,
): Promise<boolean> {
  if (event.call.kind === "skill") return true;
  if (!followsCalls(vault)) return false;

  const { presets, rules, autosave } = vault.config.workflow;
  const takesAnyCall = autosave || rules.length > 0 || presets.some((preset) => PRESETS_ON_ANY_CALL.includes(preset));
  return takesAnyCall || await reachOf(vault, event.call, event.cwd) !== undefined;
}
