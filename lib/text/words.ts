// Text to the words that carry its meaning, in English, German and Russian.
import { stemmer as english } from "@orama/stemmers/english";
import { stemmer as german } from "@orama/stemmers/german";
import { stemmer as russian } from "@orama/stemmers/russian";
import { stopwords as englishStops } from "@orama/stopwords/english";
import { stopwords as germanStops } from "@orama/stopwords/german";
import { stopwords as russianStops } from "@orama/stopwords/russian";
import { baseForm } from "./base_form.ts";

/** The language of a text's Latin words. Cyrillic ones are always read as Russian. */
export type Language = "en" | "de";

/** The characters of words, for use in a character class. Ranges, because `\p{L}` takes milliseconds to compile. */
export const LETTERS = "a-z0-9\u00DF-\u00F6\u00F8-\u1FFF\u3040-\uD7FF";

const WORD = new RegExp(`[${LETTERS}]+`, "g");
const ENGLISH = new Set([
  ...englishStops,
  ...russianStops,
  ..."please ll ve re don doesn didn isn let just also".split(" "),
]);
const GERMAN = new Set([
  ...germanStops,
  ..."bitte kannst mal schon gibt dass warum wann wer wurde hast mach".split(" "),
]);

/** Text in the form in which words are compared. */
export function lowered(text: string): string {
  return text.normalize().toLowerCase().replaceAll("ё", "е");
}

/** All words of a text, lowered. */
export function wordsOf(text: string): string[] {
  return lowered(text).match(WORD) ?? [];
}

/** Whether words are rather English or German. */
export function languageOf(words: string[]): Language {
  let german = 0;
  for (const word of words) german += Number(GERMAN.has(word) || /[äöüß]/.test(word)) - Number(ENGLISH.has(word));
  return german > 0 ? "de" : "en";
}

/** The words that are no stop words. German ones go only from German text: "man", "war" and "die" are English too. */
export function contentWords(words: string[], language: Language): string[] {
  return words.filter((word) =>
    word.length > 1 && word.length <= 60 && !ENGLISH.has(word) && !(language === "de" && GERMAN.has(word))
  );
}

/** A word's stem in one language. */
export function stemOf(word: string, language: Language): string {
  if (/[а-я]/.test(word)) return russian(word);
  if (language === "en" && !/[äöüß]/.test(word)) return english(baseForm(word));
  // Folds the spellings without umlauts, and takes off the verb endings that the stemmer leaves.
  const folded = word.replace(/ä|ae/g, "a").replace(/ö|oe/g, "o").replace(/ü|(?<![qae])ue/g, "u").replaceAll("ß", "ss");
  return german(folded.replace(/^ge(.{4,})t$/, "$1").replace(/(?<=.{2}(?:er|el|ch|uf))te?n?$/, ""));
}

/** The stems that a word may have in a text of either language. */
export function stemsOf(word: string): string[] {
  return [...new Set([stemOf(word, "en"), stemOf(word, "de")])];
}

const FILLER = new Set(
  ("make get want need one another many last keep use like give tell know look go see way thing remind remember " +
    "earlier ago weißt wissen erinnerst letzte letztes letzten brauche möchte gib zeig").split(" "),
);

const CHORE =
  /^(?:writ(?:e|ing)|creat(?:e|ing)|add|rename|change|update|edit|fix|new|notes?|files?|folders?|vault|schreibe?|erstelle?|ändere|neue[nrs]?|notiz(?:en)?|datei(?:en)?|ordner)$/;

/** Whether a word is about everyday work in any vault. Two texts that share only such words are not about the same. */
export function isChore(word: string): boolean {
  return CHORE.test(word) || FILLER.has(word);
}

/** Whether a word belongs to any request, and says nothing of its subject. */
export function isFiller(word: string): boolean {
  return FILLER.has(word);
}
