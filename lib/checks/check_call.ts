// The core's check on what a call says of itself. It needs no state. It informs and never blocks.
import type { EventOf, Reply } from "../protocol/mod.ts";
import type { Vault } from "../vault/mod.ts";
import { fromEdit } from "./changed_file.ts";
import { mayDoHarm } from "./prefilter.ts";

/** Tells the agent what its call has newly broken. */
export async function checkCall(vault: Vault, event: EventOf<"afterTool" | "toolFailed">): Promise<Reply> {
  const { call, cwd } = event;
  if (!mayDoHarm(call)) return {};
  if (call.kind === "edit") return (await import("./check_files.ts")).checkFiles(vault, fromEdit(vault, call), { cwd });
  if (call.kind !== "shell") return {};
  const failed = event.kind === "toolFailed" || event.mayHaveFailed === true;
  return (await import("./check_command.ts")).checkCommand(vault, call, { cwd, failed });
}
