// Tells the agent which links its call left dead. It informs and never blocks.
import type { Reply } from "../protocol/reply.ts";
import type { ToolCall } from "../protocol/tool_call.ts";
import type { Vault } from "../vault/open_vault.ts";
import { isNote } from "../vault/vault_path.ts";
import { type ChangedFile, fromEdit } from "./changed_file.ts";

/** A line without one of these words moves and deletes nothing, and is not worth loading a parser for. */
const REMOVING_PROGRAM =
  /\b(?:rm|rmdir|rd|ri|del|erase|mv|mi|move|ren|rni|rename|unlink|shred|srm|trash|rimraf|rsync|rclone|robocopy|zip)\b/i;
const REMOVING_METHOD = /remove|delete|rmtree|rmSync|rm_r|unlinkSync/i;

/** Whether a call can have harmed a link, as far as the call itself tells. */
export function mayHarmLinks(call: ToolCall): boolean {
  if (call.kind === "shell") return REMOVING_PROGRAM.test(call.line) || REMOVING_METHOD.test(call.line);
  return call.kind === "edit" && call.files.some((file) => isNote(file.path));
}

/** The check on what a call says of itself. It needs no state. */
export async function linksAfterCall(vault: Vault, call: ToolCall, cwd: string): Promise<Reply> {
  if (call.kind === "edit") return linksAfterChanges(vault, fromEdit(vault, call));
  if (call.kind !== "shell" || !mayHarmLinks(call) || vault.config.links.after_edit === "off") return {};
  const { guessLinkDamage } = await import("./guess_link_damage.ts");
  const { reportLinkDamage } = await import("./report_link_damage.ts");
  return reportLinkDamage(vault, guessLinkDamage(vault, call, cwd));
}

/** The check on files that are known to have changed. */
export async function linksAfterChanges(vault: Vault, changes: ChangedFile[]): Promise<Reply> {
  if (vault.config.links.after_edit === "off") return {};
  const { linkDamage } = await import("./link_damage.ts");
  const { reportLinkDamage } = await import("./report_link_damage.ts");
  return reportLinkDamage(vault, linkDamage(vault, changes));
}
