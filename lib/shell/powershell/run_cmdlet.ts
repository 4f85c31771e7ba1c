import { runWords } from "../programs/run_words.ts";
import { recordCommand } from "../record_command.ts";
import { enterFolder, type Lines, returnToPreviousFolder, type Scope, workingFolder } from "../scope.ts";
import { combine, someOf, UNKNOWN, UNKNOWN_LIST, withoutFilter } from "../words.ts";
import { childItems } from "./child_items.ts";
import { type CmdletCall, cmdletCall } from "./cmdlet_call.ts";
import { cmdletEffects } from "./cmdlet_effects.ts";
import type { Cmdlet } from "./cmdlet_of.ts";

/** -Command, by any abbreviation. */
const COMMAND_PARAMETER = /^-c\w*$/i;
const EXTENSION = /\.\w+$/;

/** Records one of PowerShell's own commands, and gives what it passes down the pipeline. */
export function runCmdlet(cmdlet: Cmdlet, args: string[][], scope: Scope, input?: Lines): Lines {
  const call = cmdletCall(cmdlet, args, scope, input);
  const { paths } = call;
  recordCommand(scope, cmdlet, args.flat(), cmdletEffects(cmdlet, call));

  switch (cmdlet) {
    case "get-childitem":
      return childItems(paths.length > 0 ? paths : ["."], call);
    case "get-item":
    case "new-item":
    case "mkdir":
      return paths;
    case "set-location":
      enterFolder(scope, paths[0] ?? ".");
      return [];
    case "pop-location":
      returnToPreviousFolder(scope);
      return [];
    case "get-location":
      return [workingFolder(scope)];
    case "join-path":
      return joinedPaths(call);
    case "write-output":
      return args.flat();
    case "select-object":
      return selectedItems(call, input ?? []);
    case "where-object":
      return someOf(input ?? []);
    case "sort-object":
    case "tee-object":
      return input ?? [];
    case "invoke-expression":
      return scope.readScript("powershell", invokedScript(args, input), scope);
    case "start-process":
      return scope.readScript("powershell", startedCommand(call), scope);
    case "new-temporaryfile":
      return runWords(["mktemp"], scope);
    default:
      return [UNKNOWN_LIST];
  }
}

function joinedPaths({ paths, named, positional }: CmdletCall): Lines {
  const children = [...named.get("childpath") ?? [], ...positional.flat()];
  return combine([paths, ...children.map((child) => [`/${child}`])]);
}

/** The first of some files is one file. The first of other items may be a folder, with all that is in it. */
function selectedItems({ named }: CmdletCall, items: Lines): Lines {
  const takesOne = named.get("first")?.[0] === "1";
  const areFiles = items.every((item) => EXTENSION.test(withoutFilter(item)));
  return takesOne && areFiles ? [UNKNOWN] : someOf(items);
}

function invokedScript(args: string[][], input?: Lines): string {
  const lines = input ?? args.flat().filter((arg) => !COMMAND_PARAMETER.test(arg));
  return lines.join("\n");
}

/** Start-Process joins its arguments with blanks and does not quote them, so they are split anew. */
function startedCommand({ paths, named, positional }: CmdletCall): string {
  const args = named.get("argumentlist") ?? positional.flat();
  return `& '${paths[0]}' ${args.join(" ")}`;
}
