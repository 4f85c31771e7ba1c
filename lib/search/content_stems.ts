import { stemOf } from "../text/stems.ts";
import { contentWords, languageOf } from "../text/stop_words.ts";
import { wordsOf } from "../text/words.ts";

/** Stemming is the slowest part of indexing, and most words come again. */
const knownStems = { en: new Map<string, string>(), de: new Map<string, string>() };
const MAX_KNOWN_STEMS = 200_000;

/** The stems of a text's content words, in their order. */
export function contentStems(text: string): string[] {
  const words = wordsOf(text);
  const language = languageOf(words);
  const known = knownStems[language];

  return contentWords(words, language).map((word) => {
    const stem = known.get(word) ?? stemOf(word, language);
    if (known.size < MAX_KNOWN_STEMS) known.set(word, stem);
    return stem;
  });
}
