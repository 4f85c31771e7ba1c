// The words that carry no meaning in English, German and Russian, and what they tell of a text's language.
import { stopwords as english } from "@orama/stopwords/english";
import { stopwords as german } from "@orama/stopwords/german";
import { stopwords as russian } from "@orama/stopwords/russian";

/** The language of a text's Latin words. Cyrillic ones are always read as Russian. */
export type Language = "en" | "de";

/** A letter that German has and English lacks. */
export const GERMAN_LETTER = /[äöüß]/;

/** What is left of "we'll" or "don't" once a text is split at its apostrophes. */
const PIECES_OF_CONTRACTIONS = ["ll", "ve", "re", "don", "doesn", "didn", "isn"];

/** Common in prompts, but missing from the packaged lists. */
const MORE_ENGLISH = ["please", "let", "just", "also"];
const MORE_GERMAN = "bitte kannst mal schon gibt dass warum wann wer wurde hast mach".split(" ");

const ENGLISH_AND_RUSSIAN = new Set([...english, ...russian, ...PIECES_OF_CONTRACTIONS, ...MORE_ENGLISH]);
const GERMAN = new Set([...german, ...MORE_GERMAN]);

const MIN_WORD_LENGTH = 2;
const MAX_WORD_LENGTH = 60;
/** From here on, in Chinese and Korean, one character may be a word. */
const FIRST_IDEOGRAPH = "\u3400";

/** Whether words are rather English or German. A tie is English. */
export function languageOf(words: string[]): Language {
  return germanLead(words) > 0 ? "de" : "en";
}

/** How many more of some words show German than English. */
export function germanLead(words: string[]): number {
  let lead = 0;
  for (const word of words) {
    if (GERMAN.has(word) || GERMAN_LETTER.test(word)) lead++;
    if (ENGLISH_AND_RUSSIAN.has(word)) lead--;
  }
  return lead;
}

/** The words that are no stop words, and neither single letters nor too long to be words. */
export function contentWords(words: string[], language: Language): string[] {
  return words.filter((word) => hasWordLength(word) && !isStopWord(word, language));
}

function hasWordLength(word: string): boolean {
  return word.length <= MAX_WORD_LENGTH && (word.length >= MIN_WORD_LENGTH || word >= FIRST_IDEOGRAPH);
}

function isStopWord(word: string, language: Language): boolean {
  if (ENGLISH_AND_RUSSIAN.has(word)) return true;
  // German ones go only from German text: "man", "war" and "die" are English too.
  return language === "de" && GERMAN.has(word);
}

// Words that mean something, but too little to tell one request from another.

const FILLERS = wordSet([
  // English
  "make get want need use like give tell know look go see keep remind remember",
  "one another many last way thing earlier ago",
  // German
  "weißt wissen erinnerst brauche möchte gib zeig",
  "letzte letztes letzten",
]);

const CHORES = wordSet([
  // English
  "write writing create creating add rename change update edit fix",
  "new note notes file files folder folders vault",
  // German
  "schreib schreibe erstell erstelle ändere",
  "neue neuen neuer neues notiz notizen datei dateien ordner",
]);

/** Whether a word belongs to any request, and says nothing of its subject. */
export function isFiller(word: string): boolean {
  return FILLERS.has(word);
}

/** Whether a word is about everyday work in any vault. Two texts that share only such words are not about the same. */
export function isChore(word: string): boolean {
  return CHORES.has(word) || FILLERS.has(word);
}

function wordSet(lines: string[]): Set<string> {
  return new Set(lines.join(" ").split(" "));
}
