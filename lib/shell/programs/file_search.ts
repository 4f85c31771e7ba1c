/** What a `find` or `fd` command matches, as patterns, and what it does with that. */
export interface FileSearch {
  /** What it prints. */
  matches: string[];
  deleted: string[];
  /** The commands that it runs, with `{}` for each of their matches. */
  runs: { words: string[]; matches: string[] }[];
}

/** The words before the first that `isEnd` holds for, or all of them. */
export function wordsBefore(words: string[], isEnd: (word: string) => boolean): string[] {
  const end = words.findIndex(isEnd);
  return end < 0 ? words : words.slice(0, end);
}
