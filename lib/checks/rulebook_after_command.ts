// Without the history, only a command's line tells what it has changed.
import type { Reply, ShellCall } from "../protocol/mod.ts";
import type { Vault } from "../vault/mod.ts";
import { runCheckerIfAffected } from "./rulebook_after_change.ts";

export { mayChangeFiles } from "./prefilter.ts";

/**
 * Runs the checker if a command's line shows that it may have changed the instructions. A command that failed may have
 * done part of its work.
 */
export async function rulebookAfterCommand(
  vault: Vault,
  call: ShellCall,
  cwd: string,
  checker: string | undefined,
): Promise<Reply> {
  const { readChangedPaths } = await import("./read_command.ts");
  return await runCheckerIfAffected(vault, readChangedPaths(vault, call, cwd), checker);
}
