// Without the history, only a command's line tells what it has changed.
import type { Reply, ShellCall } from "../protocol/mod.ts";
import type { Vault } from "../vault/mod.ts";
import { mayDoHarm } from "./check_call.ts";
import { runCheckerIfAffected } from "./rulebook_after_change.ts";

/** Into another stream, or into nothing. */
const HARMLESS_REDIRECTION = /[\d&]?>(?:&[\d-]|\s*(?:\/dev\/null|\$null|nul)\b)/gi;
const COMMAND_SEPARATOR = /[;&|\n]/;
const OPTION_WITHOUT_PATH = /^-[\w-]*$/;
const PLAIN_WORD = /^[a-z\d_-]+$/;
/** A program and its subcommand, as in `git status`. */
const MAX_PLAIN_WORDS = 2;

/** Whether a line may write, move or delete a file that it names. If not, it is not worth loading a parser for. */
export function mayChangeFiles(call: ShellCall): boolean {
  const commands = call.line.replace(HARMLESS_REDIRECTION, "").split(COMMAND_SEPARATOR);
  return commands.some(mayNameFile) || mayDoHarm(call);
}

function mayNameFile(command: string): boolean {
  const words = command.split(/\s+/).filter((word) => word !== "" && !OPTION_WITHOUT_PATH.test(word));
  return words.length > MAX_PLAIN_WORDS || !words.every((word) => PLAIN_WORD.test(word));
}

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
  const { readChangedPaths } = await import("./read_changed_paths.ts");
  return await runCheckerIfAffected(vault, readChangedPaths(vault, call, cwd), checker);
}
