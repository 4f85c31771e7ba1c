import type { FileEffect } from "../command.ts";
import { recordRedirection } from "../record_command.ts";
import { type Lines, type Scope, variableValues } from "../scope.ts";
import { UNKNOWN_LIST } from "../words.ts";
import { runCmdCommand } from "./run_cmd_command.ts";

/** `%NAME%`. A name of one letter is more likely two loop variables. */
const VARIABLE = /%(\w{2,})%/g;
/** The variable of a `for` loop: `%f`, `%%f` in a batch file, or `%~nxf` with modifiers. */
const LOOP_VARIABLE = /%%?~?[a-z]{1,4}\b/gi;

const SEPARATOR = /[&|()\n]+/;
const REDIRECTION = /\d?>>?(?:&\d)?/;
/** Quoted text, characters after the escape `^`, and plain ones. A quote ends with its line at the latest. */
const WORD = /(?:"[^"\n]*"?|\^.|[^\s&|()>"^])+/;
const TOKEN = new RegExp(`(${SEPARATOR.source})|(${REDIRECTION.source})|${WORD.source}`, "g");
const QUOTE_OR_ESCAPE = /"|\^(.)/g;
/** The usual ways to empty a file, as they stand before the `>`. */
const PRINTS_NOTHING = /^(?:type nul|echo\.|break)$/i;

/** Records the commands that a line of cmd.exe would run. What they print is not followed. */
export function readCmd(text: string, scope: Scope): Lines {
  let words: string[] = [];
  // What the next word is written with, if it is the target of a redirection.
  let pendingAction: FileEffect["action"] | undefined;

  for (const [token, separator, redirection] of expandVariables(text, scope).matchAll(TOKEN)) {
    if (separator) {
      runCmdCommand(words, scope);
      words = [];
    } else if (redirection) {
      pendingAction = actionOfRedirection(redirection);
    } else if (pendingAction) {
      const empties = pendingAction === "replace" && PRINTS_NOTHING.test(words.join(" "));
      const emptied = empties ? "onRequest" : undefined;
      recordRedirection(scope, [{ action: pendingAction, path: unquote(token), emptied }]);
      pendingAction = undefined;
    } else {
      words.push(unquote(token));
    }
  }
  runCmdCommand(words, scope);
  return [UNKNOWN_LIST];
}

/** cmd.exe puts in the values of variables before it splits a line. */
function expandVariables(text: string, scope: Scope): string {
  return text
    .replace(VARIABLE, (_, name) => variableValues(scope, name)[0])
    .replace(LOOP_VARIABLE, UNKNOWN_LIST);
}

/** Undefined for one that joins two streams, such as `2>&1`. */
function actionOfRedirection(operator: string): FileEffect["action"] | undefined {
  if (operator.includes("&")) return undefined;
  return operator.endsWith(">>") ? "write" : "replace";
}

function unquote(word: string): string {
  return word.replace(QUOTE_OR_ESCAPE, "$1");
}
