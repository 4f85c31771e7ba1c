// A word is a string. What only the running shell would know stands in it as a private-use character, so that words
// can be joined, stored in variables and parsed again by an inner shell without losing that.

/** `*`, `?` and "any number of folders", where they act as wildcards. */
export const STAR = "\uE000";
export const ONE = "\uE001";
export const DEEP = "\uE002";
/** One value that cannot be known, such as a variable from outside. */
export const UNKNOWN = "\uE003";
/** Any number of such values. */
export const MANY = "\uE004";
/** Ends a pattern of whose matches a filter lets only some through. */
export const SOME = "\uE005";

/** More words than this, or more alternatives of one, are not followed one by one. */
export const MAX_WORDS = 2000;

/** Whether a word stands for more than one path. */
export function isPattern(word: string): boolean {
  return /[\uE000-\uE002\uE004]/.test(word);
}

/** Whether a word is exactly its text. */
export function isLiteral(word: string): boolean {
  return !/[\uE000-\uE004]/.test(word);
}

/** Turns the wildcard characters of a text into wildcards. */
export function withWildcards(text: string): string {
  return text.replace(/\*\*[\\/]/g, DEEP).replace(/\*+/g, STAR).replace(/\?|\[[^\]]{1,50}\]/g, ONE);
}

/** Marks patterns as filtered. */
export function someOf(words: string[]): string[] {
  return words.map((word) => isPattern(word) && !word.endsWith(SOME) ? word + SOME : word);
}

/** A word as people read it. */
export function spell(word: string): string {
  return word.replace(/[\uE000-\uE005]/g, (mark) => ["*", "?", "**/", "…", "…", ""][mark.charCodeAt(0) - 0xE000]);
}

/** Every way to join one alternative from each part. */
export function combine(parts: string[][]): string[] {
  return parts.reduce(
    (words, next) =>
      words.length * next.length > MAX_WORDS ? [MANY] : words.flatMap((word) => next.map((part) => word + part)),
    [""],
  );
}

/** A path as seen from `folder`. It stays relative if both are, which tells that it was reached from the start. */
export function inFolder(folder: string, path: string): string {
  return folder === "" || /^(?:[\\/\uE003\uE004]|[a-z]:)/i.test(path) ? path : `${folder}/${path}`;
}

/** The last name of a path. */
export function lastName(path: string): string {
  return path.split(/[\\/\uE002]/).findLast(Boolean) ?? "";
}

/** Whether a whole text fits a pattern. Both are in the same letter case. The time is at most their lengths' product. */
export function fits(pattern: string, text: string): boolean {
  let reached = new Set([0]);
  for (const mark of pattern.split("")) {
    if (mark === SOME) continue;
    const next = new Set<number>();
    for (const start of reached) {
      if (mark === ONE ? start < text.length && text[start] !== "/" : text[start] === mark) next.add(start + 1);
      else if (mark === DEEP) {
        next.add(start);
        for (let at = text.indexOf("/", start); at >= 0 && !next.has(at + 1); at = text.indexOf("/", at + 1)) {
          next.add(at + 1);
        }
      } else if (mark === STAR || mark === UNKNOWN || mark === MANY) {
        for (let at = start; at <= text.length && !next.has(at); at++) {
          next.add(at);
          if (text[at] === "/") break;
        }
      }
    }
    if (next.size === 0) return false;
    reached = next;
  }
  return reached.has(text.length);
}

/** Whether nothing is known of where a path starts. */
export function startsUnknown(path: string): boolean {
  return path.startsWith(UNKNOWN) || path.startsWith(MANY);
}

/** A text as one word for sh, in which no character is special. */
export function quoteForSh(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
