import { type HookEvent, toolFile, toolInput } from "../protocol/event.ts";
import { dialectOf } from "../shell/dialect_of.ts";
import { isNote } from "../system/paths.ts";
import { type Vault, vaultPath } from "../vault/open_vault.ts";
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
export function mayDamage(event: HookEvent): boolean {
  return dialectOf(event.tool_name) ? MAY_REMOVE.test(toolInput(event, "command")) : isNote(toolFile(event));
}

/** What a finished tool call did to the vault's links, if anything. */
export async function callDamage(vault: Vault, event: HookEvent): Promise<Damage | undefined> {
  if (!mayDamage(event)) return undefined;
  const dialect = dialectOf(event.tool_name);
  if (dialect) {
    return (await import("./shell_damage.ts")).shellDamage(vault, dialect, toolInput(event, "command"), event.cwd);
  }
  const path = vaultPath(vault, toolFile(event));
  return path ? (await import("./edit_damage.ts")).editDamage(vault, path, event) : undefined;
}
