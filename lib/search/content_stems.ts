import { stemOf } from "../text/stems.ts";
import { contentWords, languageOf } from "../text/stop_words.ts";
import { cutWords, wordParts } from "./cut_words.ts";

/** Stemming is the slowest part of indexing, and most words come again. */
const knownStems = { en: new Map<string, string>(), de: new Map<string, string>() };
const MAX_KNOWN_STEMS = 200_000;

/** The stems that a text is found by: those of its content words, and of their parts. */
export function contentStems(text: string): string[] {
  const words = cutWords(text);
  const language = languageOf(words);
  const known = knownStems[language];

  return contentWords(words.concat(wordParts(text)), language).map((word) => {
    let stem = known.get(word);
    if (stem === undefined) {
      stem = stemOf(word, language);
      if (known.size < MAX_KNOWN_STEMS) known.set(word, stem);
    }
    return stem;
  });
}
