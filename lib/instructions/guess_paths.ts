/** A path that the text after an `@` may mean. */
export interface PathGuess {
  /** The part of the text that stands for it. */
  written: string;
  path: string;
  lacksExtension: boolean;
  /** It stands in quotes or brackets. */
  isEnclosed: boolean;
}

/** Quotes and brackets between the `@` and the path. */
const OPENERS = /^["'„“‘«「<[]+/;
/** The name goes on in `a.md.bak` and `v1.2/a.md`. */
const EXTENSION = /\.[a-z\d]{1,8}(?![a-z\d/]|\.[a-z\d])/gi;
/** The last letter or digit of a name without extension. A `_`, `-`, slash or extension would continue the name. */
const END_OF_WORD = /[\p{L}\p{M}\p{N}](?![\p{L}\p{M}\p{N}_/\\-]|\.[a-z\d])/giu;

/** Of each kind. A path has few blanks, and the rest of the line is the sentence around it. */
const MAX_GUESSES = 6;

/** What a person may have meant by the text after an `@`, the likeliest first. */
export function guessPaths(afterAtSign: string): PathGuess[] {
  const text = afterAtSign.replace(OPENERS, "");
  const isEnclosed = text !== afterAtSign;

  const guesses: PathGuess[] = [];
  for (const written of startsUpTo(EXTENSION, text)) {
    guesses.push({ written, path: plainPath(written), lacksExtension: false, isEnclosed });
  }
  // `@my rules` more likely means `my rules.md` than `my.md`.
  for (const written of startsUpTo(END_OF_WORD, text).reverse()) {
    guesses.push({ written, path: `${plainPath(written)}.md`, lacksExtension: true, isEnclosed });
  }
  return guesses;
}

/** The starts of a text that end in a match of `ending`, the shortest first. */
function startsUpTo(ending: RegExp, text: string): string[] {
  return [...text.matchAll(ending)].slice(0, MAX_GUESSES).map((match) => text.slice(0, match.index + match[0].length));
}

/** Undoes the escapes of Markdown and of URLs, and Windows' separator. */
function plainPath(written: string): string {
  return written.replace(/\\([ _#])/g, "$1").replaceAll("%20", " ").replaceAll("\\", "/");
}
