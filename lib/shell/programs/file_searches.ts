import { nested } from "../limits.ts";
import { parseOptions } from "../options.ts";
import { DEEP, everythingBelow, isStar, MAX_WORDS, SOME, STAR, withWildcards } from "../words.ts";

/** What a `find` or `fd` command matches, as patterns, and what it does with that. */
export interface FileSearch {
  /** What it prints. */
  matches: string[];
  deleted: string[];
  /** The commands that it runs, with `{}` for each of their matches. */
  runs: { words: string[]; matches: string[] }[];
}

/** The words before the first that `isEnd` holds for, or all of them. */
function wordsBefore(words: string[], isEnd: (word: string) => boolean): string[] {
  const end = words.findIndex(isEnd);
  return end < 0 ? words : words.slice(0, end);
}

/** The files that get as far as some point of an expression. */
interface Selection {
  name: string;
  /** A test other than the name leaves some out. */
  isFiltered: boolean;
  /** They are what an earlier side of `-o` has left. */
  isRest: boolean;
  onlyFolders: boolean;
}

/** An expression, as far as it has been read. Tests count from left to right, so `-delete -name x` takes all. */
interface Reader {
  words: string[];
  at: number;
  depth: number;
  deleted: Selection[];
  printed: Selection[];
  runs: { words: string[]; selections: Selection[] }[];
}

const EVERYTHING: Selection = { name: STAR, isFiltered: false, isRest: false, onlyFolders: false };
const LEADING_OPTIONS = new Set(["-H", "-L", "-P", "-E"]);
const EXPRESSION_START = /^[-(!]/;
const EXEC_ACTIONS = new Set(["-exec", "-execdir", "-ok", "-okdir"]);
/** The words that leave out no file. */
const NOT_FILTERS = new Set(["-a", "-and", "-depth", "-mindepth", "-maxdepth", "-xdev", "-ls"]);

/** Reads the arguments of `find`. */
export function readFind(args: string[]): FileSearch {
  const words = args.filter((arg) => !LEADING_OPTIONS.has(arg));
  const folders = wordsBefore(words, (word) => EXPRESSION_START.test(word));
  const reader: Reader = { words, at: folders.length, depth: 0, deleted: [], printed: [], runs: [] };
  const selected = readAlternatives(reader, [EVERYTHING]);

  const staysInFolder = words.some((word, index) => word === "-maxdepth" && words[index + 1] === "1");
  function patternsOf(selections: Selection[]): string[] {
    const endings = selections.map(({ name, isFiltered, isRest }) => isFiltered || isRest ? name + SOME : name);
    const roots = folders.length > 0 ? folders : ["."];
    return roots.flatMap((root) => [...new Set(endings)].map((end) => `${root}/${staysInFolder ? "" : DEEP}${end}`));
  }

  return {
    matches: patternsOf(reader.printed.length > 0 ? reader.printed : selected),
    // -delete removes a folder only if it is empty.
    deleted: patternsOf(reader.deleted.filter(({ onlyFolders }) => !onlyFolders)),
    runs: reader.runs.map(({ words, selections }) => ({ words, matches: patternsOf(selections) })),
  };
}

/** Reads up to a closing parenthesis or the end, and gives what passes any side of `-o`. */
function readAlternatives(reader: Reader, incoming: Selection[]): Selection[] {
  let passed: Selection[] = [];
  let current = incoming;
  while (reader.at < reader.words.length) {
    const word = reader.words[reader.at++];
    if (word === ")" && reader.depth > 0) break;

    if (word === "-o" || word === "-or") {
      passed = union(passed, current);
      current = changed(incoming, { isRest: true });
    } else {
      current = readTerm(word, reader, current);
    }
  }
  return union(passed, current);
}

/** Reads a test or an action, and gives what passes it. */
function readTerm(word: string, reader: Reader, current: Selection[]): Selection[] {
  if (EXEC_ACTIONS.has(word)) return readExec(reader, current);

  switch (word) {
    case "(":
      return nested(reader, () => readAlternatives(reader, current));
    case "!":
    case "-not":
      nested(reader, () => readTerm(reader.words[reader.at++] ?? "", reader, current));
      return changed(current, { isFiltered: true });
    case "-name":
    case "-iname":
      return named(current, withWildcards(reader.words[reader.at++] ?? ""));
    case "-type": {
      const type = reader.words[reader.at++];
      return type === "f" ? current : changed(current, { isFiltered: true, onlyFolders: type === "d" });
    }
    case "-delete":
      reader.deleted = union(reader.deleted, current);
      return current;
    case "-print":
    case "-print0":
    case "-printf":
      if (word === "-printf") reader.at++;
      reader.printed = union(reader.printed, current);
      return current;
    default:
      return word.startsWith("-") && !NOT_FILTERS.has(word) ? changed(current, { isFiltered: true }) : current;
  }
}

/** A command is a test too: what follows it gets only the files on which it has succeeded. */
function readExec(reader: Reader, current: Selection[]): Selection[] {
  const start = reader.at;
  while (reader.at < reader.words.length && ![";", "+"].includes(reader.words[reader.at])) reader.at++;
  reader.runs.push({ words: reader.words.slice(start, reader.at++), selections: current });
  return changed(current, { isFiltered: true });
}

/** Every name has to fit, so the first that says anything will do as the pattern. */
function named(selections: Selection[], name: string): Selection[] {
  return selections.map((old) => isStar(old.name) ? { ...old, name, isRest: false } : { ...old, isFiltered: true });
}

function changed(selections: Selection[], change: Partial<Selection>): Selection[] {
  return selections.map((selection) => ({ ...selection, ...change }));
}

/** Groups in a row multiply their alternatives, so too many count as any file. */
function union(a: Selection[], b: Selection[]): Selection[] {
  return a.length + b.length > MAX_WORDS ? changed([EVERYTHING], { isFiltered: true }) : a.concat(b);
}

const EXEC_OPTIONS = new Set(["-x", "-X", "--exec", "--exec-batch"]);

/** Reads the arguments of `fd`. Its pattern is a regular expression, which counts as a filter and no more. */
export function readFd(args: string[]): FileSearch {
  const ownArgs = wordsBefore(args, (arg) => EXEC_OPTIONS.has(arg));
  const { operands, value } = parseOptions(ownArgs, "e t d E extension type exclude");
  const [_pattern, folder = "."] = operands;
  const extension = value("e", "extension");
  const ending = extension ? `.${extension}` : "";
  const matches = [everythingBelow(folder) + ending + SOME];
  if (ownArgs.length === args.length) return { matches, deleted: [], runs: [] };

  // Without a placeholder, fd adds the match at the end.
  const words = args.slice(ownArgs.length + 1);
  if (!words.includes("{}")) words.push("{}");
  return { matches, deleted: [], runs: [{ words, matches }] };
}
