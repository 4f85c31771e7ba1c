// Cheap tests that let a hook exit early. They run before the shell parser is loaded, so they only match words, and
// they often say yes to a harmless command.
import type { ShellCall, ToolCall } from "../protocol/mod.ts";
import { isTextDocument } from "../vault/mod.ts";

/** A command line that matches neither this pattern nor the next is taken to move and delete nothing. */
const REMOVING_PROGRAM =
  /\b(?:rm|rmdir|rd|ri|del|erase|mv|mi|move|ren|rni|rename|unlink|shred|srm|trash|rimraf|rsync|rclone|robocopy|zip)\b/i;
/** Parts of names such as `Remove-Item`, `-delete` and `shutil.rmtree`. */
const REMOVING_METHOD = /remove|delete|rmtree|rmSync|rm_r|unlinkSync/i;

/** Whether a call may have broken a link or a file, judging by the call alone. */
export function mayDoHarm(call: ToolCall): boolean {
  if (call.kind === "shell") return REMOVING_PROGRAM.test(call.line) || REMOVING_METHOD.test(call.line);
  return call.kind === "edit" &&
    call.files.some((file) =>
      file.created || file.meantAsNew || file.removed || file.movedFrom || isTextDocument(file.path)
    );
}

/** A redirection that writes no file, such as `2>&1` or `>/dev/null`. */
const HARMLESS_REDIRECTION = /[\d&]?>(?:&[\d-]|\s*(?:\/dev\/null|\$null|nul)\b)/gi;
const COMMAND_SEPARATOR = /[;&|\n]/;
const OPTION_WITHOUT_PATH = /^-[\w-]*$/;
const PLAIN_WORD = /^[a-z\d_-]+$/;
/** A program and its subcommand, as in `git status`. */
const MAX_PLAIN_WORDS = 2;

/**
 * Whether a command line may write, move or delete a file that it names. False for `ls`, `git status` and `npm test`.
 */
export function mayChangeFiles(call: ShellCall): boolean {
  const commands = call.line.replace(HARMLESS_REDIRECTION, "").split(COMMAND_SEPARATOR);
  return commands.some(mayNameFile) || mayDoHarm(call);
}

function mayNameFile(command: string): boolean {
  const words = command.split(/\s+/).filter((word) => word !== "" && !OPTION_WITHOUT_PATH.test(word));
  return words.length > MAX_PLAIN_WORDS || !words.every((word) => PLAIN_WORD.test(word));
}
