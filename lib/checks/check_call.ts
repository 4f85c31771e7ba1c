// The core's check on what a call says of itself. It needs no state. It informs and never blocks.
import type { EventOf, Reply, ToolCall } from "../protocol/mod.ts";
import { isTextDocument, type Vault } from "../vault/mod.ts";
import { fromEdit } from "./changed_file.ts";

/** A line without one of these words moves and deletes nothing, and is not worth loading a parser for. */
const REMOVING_PROGRAM =
  /\b(?:rm|rmdir|rd|ri|del|erase|mv|mi|move|ren|rni|rename|unlink|shred|srm|trash|rimraf|rsync|rclone|robocopy|zip)\b/i;
const REMOVING_METHOD = /remove|delete|rmtree|rmSync|rm_r|unlinkSync/i;

/** Whether a call can have broken a link or a file, as far as the call itself tells. */
export function mayDoHarm(call: ToolCall): boolean {
  if (call.kind === "shell") return REMOVING_PROGRAM.test(call.line) || REMOVING_METHOD.test(call.line);
  return call.kind === "edit" &&
    call.files.some((file) =>
      file.created || file.meantAsNew || file.removed || file.movedFrom || isTextDocument(file.path)
    );
}

/** Tells the agent what its call has newly broken. */
export async function checkCall(vault: Vault, event: EventOf<"afterTool" | "toolFailed">): Promise<Reply> {
  const { call, cwd } = event;
  if (!mayDoHarm(call)) return {};
  if (call.kind === "edit") return (await import("./check_files.ts")).checkFiles(vault, fromEdit(vault, call), { cwd });
  if (call.kind !== "shell") return {};
  const failed = event.kind === "toolFailed" || event.mayHaveFailed === true;
  return (await import("./check_command.ts")).checkCommand(vault, call, { cwd, failed });
}
