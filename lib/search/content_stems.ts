import { stemOf } from "../text/stems.ts";
import { contentWords, germanLead, type Language } from "../text/stop_words.ts";
import { cutWords, wordParts } from "./cut_words.ts";
import { tokenReader } from "./token_reader.ts";

/** What a token adds to a text. Its stems depend on the text's language, and are worked out when first needed. */
interface Token {
  words: string[];
  germanLead: number;
  english: string[] | undefined;
  german: string[] | undefined;
}

const readTokens = tokenReader((text): Token => {
  const words = cutWords(text);
  return { words: words.concat(wordParts(text)), germanLead: germanLead(words), english: undefined, german: undefined };
});

/** The stems that a text is found by: those of its content words, and of their parts. */
export function contentStems(text: string): string[] {
  const tokens = readTokens(text);
  const isGerman = tokens.reduce((lead, token) => lead + token.germanLead, 0) > 0;

  const stems: string[] = [];
  for (const token of tokens) {
    const ofToken = isGerman ? token.german ??= stemsIn("de", token) : token.english ??= stemsIn("en", token);
    for (const stem of ofToken) stems.push(stem);
  }
  return stems;
}

function stemsIn(language: Language, { words }: Token): string[] {
  return contentWords(words, language).map((word) => stemOf(word, language));
}
