import type { ToolCall } from "../protocol/tool_call.ts";
import type { Vault } from "../vault/open_vault.ts";
import { isNote, vaultPath } from "../vault/vault_path.ts";
import type { DeadLink, LinkIndex } from "./link_index.ts";

/** The links that one tool call left dead. */
export interface Damage {
  index: LinkIndex;
  /** Links that an edit wrote. */
  introduced?: DeadLink[];
  /** Links whose heading, block or file the call took away. */
  broken: DeadLink[];
  /** Links by name alone, which a wildcard such as `*.md` matches whether or not their note was ever there. */
  uncertain?: DeadLink[];
  /** Where a link's target went. After a command, a merely similar name would be another note. */
  hint?: (dead: DeadLink) => string | undefined;
}

/** A line without one of these words moves and deletes nothing, and is not worth loading a parser for. */
const MAY_REMOVE =
  /\b(?:rm|rmdir|rd|ri|del|erase|mv|mi|move|ren|rni|rename|unlink|shred|srm|trash|rimraf|rsync|rclone|robocopy|zip)\b|remove|delete|rmtree|rm(?:Sync|_r)|unlinkSync/i;

/** Whether a finished tool call can have harmed a link, by a quick look at the event alone. */
export function mayDamage(call: ToolCall): boolean {
  return call.kind === "shell" ? MAY_REMOVE.test(call.line) : isNote(call.path ?? "");
}

/** What a finished tool call did to the vault's links, if anything. */
export async function callDamage(vault: Vault, call: ToolCall, cwd: string): Promise<Damage | undefined> {
  if (call.kind === "shell") {
    return (await import("./shell_damage.ts")).shellDamage(vault, call.dialect, call.line, cwd);
  }
  if (call.kind !== "edit") return undefined;
  const path = vaultPath(vault, call.files[0].path);
  return path ? (await import("./edit_damage.ts")).editDamage(vault, path, call.files[0]) : undefined;
}
