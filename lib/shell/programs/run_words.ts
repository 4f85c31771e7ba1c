// Follows one command, whatever shell it came from, through wrappers and inner shells to the programs that it starts.
import { parsePatch } from "../../text/parse_patch.ts";
import { asLoopBody } from "../control_flow.ts";
import { editEffects, effectOnEach } from "../file_effects.ts";
import { nested } from "../limits.ts";
import { parseOptions } from "../options.ts";
import { recordCommand } from "../record_command.ts";
import { assignVariable, enterFolder, homeFolder, type Lines, returnToPreviousFolder, type Scope } from "../scope.ts";
import { inFolder, lastName, UNKNOWN, UNKNOWN_LIST } from "../words.ts";
import type { FileSearch } from "./file_search.ts";
import { printedLines } from "./printed_lines.ts";
import { programEffects } from "./program_effects.ts";
import { readFd } from "./read_fd.ts";
import { readFind } from "./read_find.ts";
import { readXargs, type XargsCall } from "./read_xargs.ts";
import { PROGRAM_FILE, runInnerShell } from "./run_inner_shell.ts";
import { isInterpreter, runInterpreter } from "./run_interpreter.ts";
import { type WrappedCommand, wrappedCommand } from "./wrapped_command.ts";

/** Records what a command would run, and gives what it would print. */
export function runWords(words: string[], scope: Scope, input?: Lines): Lines {
  if (words.length === 0) return [];

  const [program, ...args] = words;
  return nested(scope, () => runProgram(programName(program), args, scope, input));
}

function programName(word: string): string {
  return lastName(word).toLowerCase().replace(PROGRAM_FILE, "");
}

function runProgram(name: string, args: string[], scope: Scope, input?: Lines): Lines {
  const wrapped = wrappedCommand(name, args);
  if (wrapped) {
    recordCommand(scope, name, args);
    return runWrapped(wrapped, scope, input);
  }

  const printed = followProgram(name, args, scope, input);
  recordCommand(scope, name, args, programEffects(name, args));
  return printed;
}

function runWrapped({ words, folder, onlyLooksUp }: WrappedCommand, scope: Scope, input?: Lines): Lines {
  if (onlyLooksUp) return [UNKNOWN];
  return runWords(words, folder ? { ...scope, cwd: inFolder(scope.cwd, folder) } : scope, input);
}

/** Follows a program that runs others or changes the shell, and gives what any program would print. */
function followProgram(name: string, args: string[], scope: Scope, input?: Lines): Lines {
  switch (name) {
    case "cd":
    case "pushd":
      changeFolder(args, scope);
      return [];
    case "popd":
      returnToPreviousFolder(scope);
      return [];
    case "shopt":
      if (args.includes("globstar")) scope.hasGlobstar = args.includes("-s");
      return [];
    case "unset":
      for (const variable of parseOptions(args).operands) assignVariable(scope, variable, [""]);
      return [];
    case "xargs":
    case "parallel":
      runXargs(readXargs(args, input), scope);
      return [UNKNOWN_LIST];
    case "apply_patch":
    case "applypatch":
      recordCommand(scope, name, [], parsePatch(args[0] ?? input?.join("\n") ?? "").flatMap(editEffects));
      return [];
    case "find":
      return runSearch(readFind(args), scope);
    case "fd":
    case "fdfind":
      return runSearch(readFd(args), scope);
    default:
      if (isInterpreter(name)) return runInterpreter(name, args, scope, input);
      return runInnerShell(name, args, scope, input) ?? printedLines(name, args, scope, input);
  }
}

/** A bare `cd` goes home, and `cd -` goes back. */
function changeFolder(args: string[], scope: Scope): void {
  const folder = parseOptions(args).operands[0] ?? homeFolder(scope);
  if (folder === undefined || folder === "-") returnToPreviousFolder(scope);
  else enterFolder(scope, folder);
}

function runXargs({ words, placeholder, items }: XargsCall, scope: Scope): void {
  if (placeholder) {
    runForEachItem(words, placeholder, items, scope);
    return;
  }

  const command = words.length > 0 ? words : ["echo"];
  asLoopBody(scope, () => runWords([...command, ...items], scope));
}

function runSearch({ matches, deleted, runs }: FileSearch, scope: Scope): Lines {
  if (deleted.length > 0) recordCommand(scope, "find", [], effectOnEach("delete", deleted));
  for (const run of runs) runForEachItem(run.words, "{}", run.matches, scope);
  return matches;
}

function runForEachItem(words: string[], placeholder: string, items: Lines, scope: Scope): void {
  for (const item of items) {
    const filledIn = words.map((word) => word.replaceAll(placeholder, () => item));
    scope.loopItem = item;
    asLoopBody(scope, () => runWords(filledIn, scope));
  }
}
