import { LETTERS, lowered } from "../text/words.ts";

/** How often a text has each term that it has, by the term's index. */
export type TermCounter = (text: string) => Map<number, number>;

const MIN_START_LENGTH = 3;
const LETTER = new RegExp(`[A-ZÄÖÜ${LETTERS}]`);
const MATCHES_NOTHING = "(?!)";

/** Makes a count of each term in a text, inflected or not. Only words that start like a term are stemmed. */
export function termCounter(terms: string[], stemsOfWord: (word: string) => string[]): TermCounter {
  const stemsByTerm = terms.map((term) => stemsOfWord(term));
  const candidate = wordsStartingLike([...terms, ...stemsByTerm.flat()]);
  const termsByWord = new Map<string, number[]>();

  function termsOfWord(word: string): number[] {
    const known = termsByWord.get(word);
    if (known) return known;

    const stems = stemsOfWord(lowered(word));
    const found = [...stemsByTerm.keys()].filter((term) => stemsByTerm[term].some((stem) => stems.includes(stem)));
    termsByWord.set(word, found);
    return found;
  }

  return (text) => {
    const counts = new Map<number, number>();
    // Not `matchAll`, which copies the pattern for each text.
    for (let match = candidate.exec(text); match; match = candidate.exec(text)) {
      const isInsideWord = match.index > 0 && LETTER.test(text[match.index - 1]);
      if (isInsideWord) continue;
      for (const term of termsOfWord(match[0])) counts.set(term, (counts.get(term) ?? 0) + 1);
    }
    return counts;
  };
}

/** A pattern for the words that start like one of these. An ending may replace a word's last letter. */
function wordsStartingLike(words: string[]): RegExp {
  const starts = new Set(words.map((word) => word.slice(0, Math.max(MIN_START_LENGTH, word.length - 1))));
  // Not the `i` flag, which takes milliseconds to compile for the range of all letters.
  const spellings = [...starts].flatMap((start) => [start, capitalized(start)]);
  const anyStart = spellings.map(withOrWithoutUmlauts).join("|") || MATCHES_NOTHING;
  return new RegExp(`(?:${anyStart})[${LETTERS}]*`, "g");
}

function capitalized(word: string): string {
  return word[0].toUpperCase() + word.slice(1);
}

/** German words gain and lose umlauts as they inflect: Betrag, Beträge. */
function withOrWithoutUmlauts(start: string): string {
  return start.replace(/[aä]/g, "[aä]").replace(/[oö]/g, "[oö]").replace(/[uü]/g, "[uü]");
}
