import { recordCommand } from "../record_command.ts";
import { type Lines, type Scope, subshell } from "../scope.ts";
import { UNKNOWN_LIST } from "../words.ts";
import { readInlineScript } from "./inline_script.ts";

const INTERPRETERS = new Set(["py", "node", "deno", "bun", "perl", "ruby"]);
const PYTHON = /^python[\d.]*$/;
/** What comes before a script: `-c`, `-e` or `-E`, also at the end of a bundle, Node's `-p` and `--eval`, Deno's `eval`. */
const SCRIPT_OPTION = /^(?:-[a-z]*[ceE]|-p|--eval|eval)$/;

/** Whether a program runs Python, JavaScript, Perl or Ruby. */
export function isInterpreter(name: string): boolean {
  return INTERPRETERS.has(name) || PYTHON.test(name);
}

/** Records what a script that stands in the line itself would do, and gives what it would print. */
export function runInterpreter(name: string, args: string[], scope: Scope, input?: Lines): Lines {
  const { effects, shellLines } = readInlineScript(scriptOf(args, input));
  if (effects.length > 0) recordCommand(scope, name, [], effects);
  for (const line of shellLines) scope.readScript("bash", line, subshell(scope));
  return [UNKNOWN_LIST];
}

function scriptOf(args: string[], input: Lines = []): string {
  const option = args.findIndex((arg) => SCRIPT_OPTION.test(arg));
  if (option >= 0) return args[option + 1] ?? "";

  // An operand names a script file, which is not looked into.
  const readsInput = args.every((arg) => arg.startsWith("-")) || args.includes("-");
  return readsInput ? input.join("\n") : "";
}
