// Words: the arguments and paths of a command. A word is a string in which wildcards and unknown values are written as
// marks, which are private-use characters. So words can be joined, stored in variables and parsed again by an inner
// shell, and a wildcard `*` still differs from a quoted "*". All of the shell's marks are defined here. The readers in
// this folder build words from the constants; other folders use only the functions.

/** The wildcard `*`: any text within one name. */
export const STAR = "\uE000";
/** The wildcards `?` and `[a-z]`: one character of a name. */
export const ANY_CHARACTER = "\uE001";
/** Any number of folders, each with its slash: the `**` of a glob. */
export const DEEP = "\uE002";
/** One value that cannot be known, such as a variable from outside. */
export const UNKNOWN = "\uE003";
/** Any number of unknown values, such as the lines that an unknown program prints. */
export const UNKNOWN_LIST = "\uE004";
/** Ends a filtered pattern, which takes only some of its matches, as in `find . -mtime +7`. */
export const SOME = "\uE005";

// Two more marks exist only while bash/expand_word.ts builds a word. Finished words never hold them.

/** Where the word will be split, such as at a blank in the value of an unquoted variable. */
export const FIELD_BREAK = "\uE006";
/** `""` or `''`, which counts as a word although it is empty. */
export const EMPTY_QUOTES = "\uE007";

/** Past this many words, or alternatives for one word, the list is treated as unknown. */
export const MAX_WORDS = 2000;

const SPELLINGS: Record<string, string> = {
  [STAR]: "*",
  [ANY_CHARACTER]: "?",
  [DEEP]: "**/",
  [UNKNOWN]: "…",
  [UNKNOWN_LIST]: "…",
  [SOME]: "",
};
const MARKS = Object.keys(SPELLINGS).join("");
const EVERY_MARK = new RegExp(`[${MARKS}]`, "g");
const ONLY_MARKS = new RegExp(`^[${MARKS}]+(?:\\.md|\\.${STAR})?$`);
const NAME_SEPARATOR = new RegExp(`[\\\\/${DEEP}]`);
/** Matches a path that does not depend on the working folder: it starts at a root, a drive or an unknown value. */
const OWN_START = new RegExp(`^(?:[\\\\/${UNKNOWN}${UNKNOWN_LIST}]|[a-z]:)`, "i");

// Questions about a word

/** Whether a word has no wildcard and no unknown value. */
export function isLiteral(word: string): boolean {
  return !hasWildcard(word) && !hasUnknown(word);
}

/** Whether a word stands for more than one path. */
export function isPattern(word: string): boolean {
  return hasWildcard(word) || word.includes(UNKNOWN_LIST);
}

function hasWildcard(word: string): boolean {
  return hasStar(word) || word.includes(ANY_CHARACTER) || hasAnyDepth(word);
}

export function hasStar(word: string): boolean {
  return word.includes(STAR);
}

/** Whether a word is the wildcard `*` and nothing else. */
export function isStar(word: string): boolean {
  return word === STAR;
}

/** Whether a path holds the wildcard for any number of folders. */
export function hasAnyDepth(path: string): boolean {
  return path.includes(DEEP);
}

/** Whether a part of a word cannot be known. */
export function hasUnknown(word: string): boolean {
  return word.includes(UNKNOWN) || word.includes(UNKNOWN_LIST);
}

/** Whether a path starts with an unknown value, as `$DIR/a.md` does. */
export function startsUnknown(path: string): boolean {
  return path.startsWith(UNKNOWN) || path.startsWith(UNKNOWN_LIST);
}

/** Whether a filter lets only some of a pattern's matches through. */
export function isFiltered(pattern: string): boolean {
  return pattern.endsWith(SOME);
}

/** Whether a pattern may take fewer files than it matches, because of a filter or an unknown value. */
export function mayTakeFewer(pattern: string): boolean {
  return hasUnknown(pattern) || pattern.includes(SOME);
}

/** Whether a path has a wildcard after its last slash. */
export function hasWildcardName(path: string): boolean {
  return hasWildcard(path.slice(path.lastIndexOf("/") + 1));
}

/** Whether a path ends in `.md`, or in a wildcard that may stand for it. */
export function mayMatchNotes(path: string): boolean {
  const unfiltered = withoutFilter(path);
  return /\.md$/i.test(unfiltered) || hasWildcard(unfiltered.slice(-1));
}

/** Whether the last name of a path matches every note, as `*`, `*.md` and `*.*` do. */
export function isWildcardOnly(path: string): boolean {
  const name = lastName(path);
  return ONLY_MARKS.test(name) || ONLY_MARKS.test(withoutFilter(name));
}

/** Whether a pattern ends in "any name at any depth", like the results of {@link everythingBelow}. */
export function takesEverythingBelow(pattern: string): boolean {
  return pattern.endsWith(DEEP + STAR);
}

// Making words

/** Turns `*`, `**`, `?` and `[a-z]` in a text into marks. */
export function withWildcards(text: string): string {
  return text
    .replace(/\*\*[\\/]/g, DEEP)
    .replace(/\*+/g, STAR)
    .replace(/\?|\[[^\]]{1,50}\]/g, ANY_CHARACTER);
}

/** Applies Bash's globstar: `**` as a whole name means any depth, and within a name it means `*`. */
export function withDepthFromStars(word: string): string {
  const twoStars = STAR + STAR;
  if (!word.includes(twoStars)) return word;

  const names = word.split("/").map((name) => name === twoStars ? DEEP : name.replaceAll(twoStars, STAR));
  const path = names.join("/").replaceAll(`${DEEP}/`, DEEP);
  return path.endsWith(DEEP) ? path + STAR : path;
}

/** The pattern for all that is in a folder, at any depth. */
export function everythingBelow(folder: string): string {
  return `${folder}/${DEEP}${STAR}`;
}

/** Marks each pattern as filtered. Other words stay as they are. */
export function someOf(words: string[]): string[] {
  return words.map((word) => isPattern(word) && !isFiltered(word) ? word + SOME : word);
}

/** A word with `text` in place of each single unknown value. */
export function withUnknownAs(word: string, text: string): string {
  return word.replaceAll(UNKNOWN, () => text);
}

/** Every way to join one alternative from each part: `[["a", "b"], [".md"]]` gives `a.md` and `b.md`. */
export function combine(parts: string[][]): string[] {
  let words = [""];
  for (const alternatives of parts) {
    if (words.length * alternatives.length > MAX_WORDS) words = [UNKNOWN_LIST];
    else words = words.flatMap((word) => alternatives.map((alternative) => word + alternative));
  }
  return words;
}

/**
 * Joins `path` to `folder`, unless the path is absolute or starts unknown. Two relative paths give a relative one, so
 * callers can tell that it was reached from the line's starting folder.
 */
export function inFolder(folder: string, path: string): string {
  if (folder === "" || OWN_START.test(path)) return path;
  return `${folder}/${path}`;
}

/** A text as one word for sh, in which no character is special. */
export function quoteForSh(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

// Taking words apart

/** A word for display: wildcards as they are typed, and `…` for unknown values. */
export function spell(word: string): string {
  return word.replace(EVERY_MARK, (mark) => SPELLINGS[mark]);
}

/** The path that a literal word names. Drops the filter's mark, which may be in the middle after words were joined. */
export function literalPath(word: string): string {
  return word.replace(SOME, "");
}

/** A pattern as it was before a filter. */
export function withoutFilter(pattern: string): string {
  return isFiltered(pattern) ? pattern.slice(0, -SOME.length) : pattern;
}

/** A note's name, or a pattern for such names, without its `.md`. */
export function withoutNoteExtension(name: string): string {
  const unfiltered = withoutFilter(name);
  return unfiltered.endsWith(".md") ? unfiltered.slice(0, -".md".length) : name;
}

/** Drops a pattern's final `*`, and an "any number of folders" mark right before it. */
export function withoutFinalStar(pattern: string): string {
  const ending = takesEverythingBelow(pattern) ? DEEP + STAR : STAR;
  return pattern.slice(0, -ending.length);
}

/** The last name of a path. */
export function lastName(path: string): string {
  return path.split(NAME_SEPARATOR).findLast(Boolean) ?? "";
}

/** Splits a path at its slashes, and drops any "any number of folders" mark from the front of each name. */
export function namesInPath(path: string): string[] {
  return withoutFilter(path).split("/").map((name) => name.slice(name.lastIndexOf(DEEP) + 1));
}

/** Splits a pattern around its wildcards: `a/*-?.md` gives `a/`, `*-?` and `.md`. */
export function splitAtWildcards(pattern: string): { start: string; middle: string; end: string } {
  const symbols = withoutFilter(pattern).split("");
  const first = Math.max(symbols.findIndex(hasWildcard), 0);
  const afterLast = symbols.findLastIndex(hasWildcard) + 1;
  return {
    start: symbols.slice(0, first).join(""),
    middle: symbols.slice(first, afterLast).join(""),
    end: symbols.slice(afterLast).join(""),
  };
}

// Matching

/** Whether a whole text matches a pattern. Case matters. Takes at most pattern length × text length steps. */
export function fits(pattern: string, text: string): boolean {
  // The positions in the text at which the pattern so far can end. Keeping all of them saves backtracking.
  let positions = new Set([0]);
  for (const symbol of pattern.split("")) {
    if (symbol === SOME) continue;

    const next = new Set<number>();
    for (const start of positions) addEndsOfSymbol(symbol, text, start, next);
    if (next.size === 0) return false;
    positions = next;
  }
  return positions.has(text.length);
}

/** Adds each position at which one symbol of a pattern can end, if it begins at `start`. */
function addEndsOfSymbol(symbol: string, text: string, start: number, ends: Set<number>): void {
  switch (symbol) {
    case STAR:
    case UNKNOWN:
    case UNKNOWN_LIST:
      return addEndsWithinName(text, start, ends);
    case DEEP:
      return addEndsOfFolders(text, start, ends);
    case ANY_CHARACTER:
      if (start < text.length && text[start] !== "/") ends.add(start + 1);
      return;
    default:
      if (text[start] === symbol) ends.add(start + 1);
  }
}

// The next two functions stop at a position that is already in `ends`: all later ones were added along with it.

function addEndsWithinName(text: string, start: number, ends: Set<number>): void {
  for (let at = start; at <= text.length && !ends.has(at); at++) {
    ends.add(at);
    if (text[at] === "/") break;
  }
}

function addEndsOfFolders(text: string, start: number, ends: Set<number>): void {
  ends.add(start);
  let slash = text.indexOf("/", start);
  while (slash >= 0 && !ends.has(slash + 1)) {
    ends.add(slash + 1);
    slash = text.indexOf("/", slash + 1);
  }
}
