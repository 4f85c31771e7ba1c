// Follows one command, whatever shell it came from, through wrappers and inner shells to the programs that it starts.
import { each, fileEffects } from "../file_effects.ts";
import { parseOptions } from "../options.ts";
import { type Lines, looping, nested, record, type Scope, subshell, variable } from "../scope.ts";
import { inFolder, lastName, MANY, UNKNOWN } from "../words.ts";
import { readFd, readFind, type Search } from "./find_command.ts";
import { readInlineScript } from "./inline_script.ts";
import { printedLines } from "./printed_lines.ts";

/** Programs that run their operands: their options that take a value, and how many operands come before the command. */
const WRAPPERS = new Map<string, [valued: string, skip?: number]>(Object.entries({
  sudo: ["u g h p C D R T U user group"],
  doas: ["u C"],
  env: ["u C unset chdir"],
  command: [""],
  builtin: [""],
  exec: ["a"],
  nohup: [""],
  setsid: [""],
  time: ["f o"],
  nice: ["n adjustment"],
  ionice: ["c n"],
  stdbuf: ["i o e"],
  caffeinate: ["t w"],
  timeout: ["s k signal kill-after", 1],
  flock: ["w E", 1],
  busybox: [""],
  npx: ["p package"],
  bunx: [""],
  wsl: ["d u distribution user cd"],
}));

/** A program's name as {@link record} wants it. */
function programName(word: string): string {
  return lastName(word).toLowerCase().replace(/\.(?:exe|cmd|bat|com)$/, "");
}

/** Changes the working folder. */
export function changeFolder(scope: Scope, to: string | undefined): Lines {
  const next = to === undefined ? scope.previousFolders.pop() ?? UNKNOWN : inFolder(scope.cwd, to);
  if (to !== undefined) scope.previousFolders.push(scope.cwd);
  scope.cwd = next;
  return [];
}

/** Records what a command would run, and gives what it would print. */
export function runWords([program, ...args]: string[], scope: Scope, input?: Lines): Lines {
  if (program === undefined) return [];
  const name = programName(program);
  return nested(scope, () => {
    const wrapper = WRAPPERS.get(name);
    if (wrapper) return runWrapper(name, args, wrapper, scope, input);
    const inner = runInner(name, args, scope, input);
    record(scope, name, args, fileEffects(name, args));
    return inner ?? printedLines(name, args, input, scope);
  });
}

function runWrapper(
  name: string,
  args: string[],
  [valued, skip = 0]: [string, number?],
  scope: Scope,
  input?: Lines,
): Lines {
  const { operands, has, value } = parseOptions(args, valued, { stop: true });
  record(scope, name, args);
  if (name === "command" && has("v", "V")) return [UNKNOWN];
  const words = operands.slice(skip);
  while (/^\w+=/.test(words[0] ?? "")) words.shift();
  const folder = name === "env" && value("C", "chdir");
  return runWords(words, folder ? { ...scope, cwd: inFolder(scope.cwd, folder) } : scope, input);
}

/** Follows a command that runs others or changes the shell. Undefined for any other. */
function runInner(name: string, args: string[], scope: Scope, input?: Lines): Lines | undefined {
  switch (name.replace(/^python[\d.]*$|^py$/, "python")) {
    case "cd":
    case "pushd": {
      const [to = variable(scope, "HOME")[0]] = parseOptions(args).operands;
      return changeFolder(scope, to === "-" ? undefined : to);
    }
    case "popd":
      return changeFolder(scope, undefined);
    case "eval":
      return scope.read("bash", args.join(" "), scope, input);
    case "trap":
      return scope.read("bash", args[0] ?? "", subshell(scope));
    case "watch":
      return scope.read("bash", parseOptions(args, "n interval", { stop: true }).operands.join(" "), subshell(scope));
    case "su":
      return scope.read("bash", parseOptions(args, "c command").value("c", "command") ?? "", subshell(scope));
    case "bash":
    case "sh":
    case "zsh":
    case "dash":
    case "ksh":
      return runPosixShell(args, subshell(scope), input);
    case "powershell":
    case "pwsh":
      return scope.read("powershell", powershellScript(args, input), subshell(scope));
    case "cmd": {
      const start = args.findIndex((arg) => /^\/+[ck]$/i.test(arg));
      const words = args.slice(start + 1);
      const line = words.length > 1 ? words.map((word) => /\s/.test(word) ? `"${word}"` : word) : words;
      return scope.read("cmd", start < 0 ? input?.join("\n") ?? "" : line.join(" "), subshell(scope));
    }
    case "xargs":
    case "parallel":
      return runXargs(args, scope, input);
    case "find":
      return runSearch(readFind(args), scope);
    case "fd":
    case "fdfind":
      return runSearch(readFd(args), scope);
    case "git": {
      const foreach = args[0] === "submodule" ? args.indexOf("foreach") : -1;
      return foreach < 0
        ? undefined
        : scope.read("bash", args.slice(foreach + 1).join(" ").replace(/^--\w+ /, ""), subshell(scope));
    }
    case "python":
    case "node":
    case "deno":
    case "bun":
    case "perl":
    case "ruby": {
      const flag = args.findIndex((arg) => /^(?:-[a-z]*[ceE]|-p|--eval|eval)$/.test(arg));
      const fromInput = args.every((arg) => arg.startsWith("-")) || args.includes("-");
      const { effects, lines } = readInlineScript(
        flag >= 0 ? args[flag + 1] ?? "" : fromInput ? input?.join("\n") ?? "" : "",
      );
      if (effects.length > 0) record(scope, name, [], effects);
      for (const line of lines) scope.read("bash", line, subshell(scope));
      return [MANY];
    }
  }
}

function runPosixShell(args: string[], scope: Scope, input?: Lines): Lines {
  const { operands, has } = parseOptions(args, "o O", { stop: true });
  if (has("n")) return [];
  if (!has("c")) return scope.read("bash", operands.length === 0 || has("s") ? input?.join("\n") ?? "" : "", scope);
  operands.slice(1).forEach((word, index) => scope.variables.set(String(index), [word]));
  scope.variables.set("@", operands.slice(2));
  return scope.read("bash", operands[0] ?? "", scope, input);
}

function powershellScript(args: string[], input?: Lines): string {
  for (let index = 0; index < args.length; index++) {
    const flag = /^[-/]+(\w+)$/.exec(args[index])?.[1].toLowerCase();
    if (flag === undefined) return args[index] === "-" ? input?.join("\n") ?? "" : args.slice(index).join(" ");
    if ("file".startsWith(flag)) return "";
    if (flag === "ec" || "encodedcommand".startsWith(flag)) {
      const base64 = args[index + 1]?.match(/^(?:[\w+/]{4})*(?:[\w+/]{2,3})?/)?.[0].replaceAll("_", "/") ?? "";
      return new TextDecoder("utf-16le").decode(Uint8Array.from(atob(base64), (char) => char.charCodeAt(0)));
    }
    if (/^(?:ex|ep|w|o|inp|v)/.test(flag)) index++;
  }
  return input?.join("\n") ?? "";
}

function runXargs(args: string[], scope: Scope, input: Lines = [MANY]): Lines {
  const { operands, has, value } = parseOptions(args, "a d E I L n P s j arg-file delimiter max-args max-procs", {
    stop: true,
  });
  const inline = operands.indexOf(":::");
  const items = inline >= 0 ? operands.splice(inline).slice(1) : has("a", "arg-file") ? [MANY] : input;
  const mark = value("I") ?? (operands.some((word) => word.includes("{}")) ? "{}" : undefined);
  if (mark) runForEach(operands, mark, items, scope);
  else looping(scope, () => runWords([...operands.length > 0 ? operands : ["echo"], ...items], scope));
  return [MANY];
}

function runSearch({ matches, deletes, runs }: Search, scope: Scope): Lines {
  if (deletes) record(scope, "find", [], each("delete", matches));
  for (const words of runs) runForEach(words, "{}", matches, scope);
  return matches;
}

function runForEach(words: string[], mark: string, items: Lines, scope: Scope): void {
  for (const item of items) {
    looping(scope, () => runWords(words.map((word) => word.replaceAll(mark, () => item)), scope));
  }
}
