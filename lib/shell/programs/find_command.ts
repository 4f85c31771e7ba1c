import { parseOptions } from "../options.ts";
import { DEEP, everythingBelow, isStar, SOME, STAR, withWildcards } from "../words.ts";

/** What a `find` or `fd` command matches, as patterns, and what it does with that. */
export interface FileSearch {
  matches: string[];
  deletes: boolean;
  /** The commands that it runs, with `{}` for a match. */
  commands: string[][];
}

/** The part of a `find` command that follows its folders. */
interface FindExpression {
  /** The patterns of `-name` and `-iname`. A negated one stands as `*`. */
  names: string[];
  hasNegatedName: boolean;
  commands: string[][];
  /** All other words. `-type` and `-maxdepth` are joined with their value, as in "-type f". */
  otherWords: Set<string>;
}

const SYMLINK_OPTIONS = new Set(["-H", "-L", "-P"]);
const EXPRESSION_START = /^[-(!]/;
const FIND_EXEC_ACTIONS = new Set(["-exec", "-execdir", "-ok", "-okdir"]);
/** How those words begin that leave out no file that the pattern has. */
const NOT_FILTERS = ["-delete", "-depth", "-print", "-mindepth", "-maxdepth", "-type f"];
const FD_EXEC_OPTIONS = new Set(["-x", "-X", "--exec", "--exec-batch"]);

/** Reads the arguments of `find`. */
export function readFind(args: string[]): FileSearch {
  const words = args.filter((arg) => !SYMLINK_OPTIONS.has(arg));
  const folders = wordsBefore(words, (word) => EXPRESSION_START.test(word));
  const expression = parseExpression(words.slice(folders.length));
  const { otherWords, commands } = expression;

  const depth = otherWords.has("-maxdepth 1") ? "" : DEEP;
  const filter = expression.hasNegatedName || [...otherWords].some(isFilter) ? SOME : "";
  const names = namePatterns(expression);
  const roots = folders.length > 0 ? folders : ["."];
  const matches = roots.flatMap((root) => names.map((name) => `${root}/${depth}${name}${filter}`));

  // -delete removes a folder only if it is empty.
  const deletes = otherWords.has("-delete") && !otherWords.has("-type d");
  return { matches, deletes, commands };
}

function parseExpression(words: string[]): FindExpression {
  const expression: FindExpression = { names: [], hasNegatedName: false, commands: [], otherWords: new Set() };
  for (let index = 0; index < words.length; index++) {
    const word = words[index];
    if (FIND_EXEC_ACTIONS.has(word)) {
      const command = wordsBefore(words.slice(index + 1), (next) => next === ";" || next === "+");
      expression.commands.push(command);
      index += command.length + 1;
    } else if (word === "-name" || word === "-iname") {
      const isNegated = words[index - 1] === "!" || words[index - 1] === "-not";
      if (isNegated) expression.hasNegatedName = true;
      expression.names.push(isNegated ? STAR : withWildcards(words[index + 1] ?? ""));
      index++;
    } else if (word === "-type" || word === "-maxdepth") {
      expression.otherWords.add(`${word} ${words[index + 1]}`);
      index++;
    } else {
      expression.otherWords.add(word);
    }
  }
  return expression;
}

function isFilter(word: string): boolean {
  return word.startsWith("-") && word !== "-o" && !NOT_FILTERS.some((start) => word.startsWith(start));
}

/** Patterns of which every match fits at least one. */
function namePatterns({ names, otherWords }: FindExpression): string[] {
  // Without -o, every name has to fit, so any of them will do.
  if (!otherWords.has("-o")) return [names.find((name) => !isStar(name)) ?? STAR];
  // With -o and only one name, the other branch takes any name.
  return names.length > 1 ? names : [STAR];
}

/** Reads the arguments of `fd`. Its pattern is a regular expression, which counts as a filter and no more. */
export function readFd(args: string[]): FileSearch {
  const ownArgs = wordsBefore(args, (arg) => FD_EXEC_OPTIONS.has(arg));
  const { operands, value } = parseOptions(ownArgs, "e t d E extension type exclude");
  const [_pattern, folder = "."] = operands;
  const extension = value("e", "extension");
  const ending = extension ? `.${extension}` : "";
  const matches = [everythingBelow(folder) + ending + SOME];
  if (ownArgs.length === args.length) return { matches, deletes: false, commands: [] };

  // Without a placeholder, fd adds the match at the end.
  const command = args.slice(ownArgs.length + 1);
  if (!command.includes("{}")) command.push("{}");
  return { matches, deletes: false, commands: [command] };
}

/** The words before the first that `isEnd` holds for, or all of them. */
function wordsBefore(words: string[], isEnd: (word: string) => boolean): string[] {
  const end = words.findIndex(isEnd);
  return end < 0 ? words : words.slice(0, end);
}
