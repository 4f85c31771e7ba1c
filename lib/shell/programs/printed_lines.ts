// What programs print, as far as a later `xargs`, loop or shell may act on it.
import { parseOptions } from "../options.ts";
import { here, type Lines, type Scope, variable } from "../scope.ts";
import { DEEP, isPattern, MANY, SOME, someOf, STAR, UNKNOWN } from "../words.ts";

/** The lines that a program would print. Paths that depend on the disk are given as patterns. */
export function printedLines(name: string, args: string[], input: Lines | undefined, scope: Scope): Lines {
  switch (name) {
    case "echo":
      return linesOf(args.filter((arg, index) => index > 0 || !/^-[neE]+$/.test(arg)));
    case "printf":
      return /%/.test(args[0]) ? args.slice(1) : linesOf(args.slice(0, 1));
    case "pwd":
      return [here(scope)];
    case "mktemp":
      return [`${variable(scope, "TMPDIR")[0]}/tmp.${UNKNOWN}`];
    case "realpath":
    case "readlink":
      return parseOptions(args).operands;
    case "ls": {
      const { operands } = parseOptions(args);
      return (operands.length > 0 ? operands : ["."]).map((path) => isPattern(path) ? path : `${path}/${STAR}`);
    }
    case "grep":
    case "rg": {
      const paths = parseOptions(args, "e f g t m A B C glob type").operands.slice(1);
      if (paths.length === 0 && input) return someOf(input);
      return (paths.length > 0 ? paths : ["."]).map((path) =>
        `${isPattern(path) ? path : `${path}/${DEEP}${STAR}`}${SOME}`
      );
    }
    case "head":
    case "tail":
      return name === "head" && /^-n? ?1$/.test(args.join(" ")) ? [UNKNOWN] : someOf(input ?? [MANY]);
    case "cat":
    case "sort":
    case "uniq":
    case "tac":
      return input && parseOptions(args).operands.length === 0 ? input : [MANY];
    case "tee":
    case "tr":
      return input ?? [MANY];
    case "date":
    case "whoami":
    case "basename":
    case "dirname":
      return [UNKNOWN];
    default:
      return [MANY];
  }
}

function linesOf(args: string[]): Lines {
  return args.some(isPattern) ? args : args.join(" ").split(/\n|\\n/).filter(Boolean);
}
