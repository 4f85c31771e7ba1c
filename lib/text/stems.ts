// Stems are stored in users' search indexes, so the stem of a word must never change.
import { stemmer as english } from "@orama/stemmers/english";
import { stemmer as german } from "@orama/stemmers/german";
import { stemmer as russian } from "@orama/stemmers/russian";
import { baseForm } from "./base_form.ts";
import { GERMAN_LETTER, type Language } from "./stop_words.ts";

const CYRILLIC_LETTER = /[а-я]/;

/** In "quelle", "bauen" and "neue", the "ue" stands for no umlaut. */
const U_UMLAUT = /ü|(?<![qae])ue/g;

/** A regular past participle around its stem, as in "ge-speicher-t". */
const PARTICIPLE = /^ge(.{4,})t$/;

/** The endings of "änder-t", "sammel-te" or "such-ten". After other letters, a "t" is often part of the stem. */
const VERB_ENDING = /(?<=.{2}(?:er|el|ch|uf))te?n?$/;

/** A word's stem in one language. A word whose letters show it to be Russian or German is stemmed as such. */
export function stemOf(word: string, language: Language): string {
  if (CYRILLIC_LETTER.test(word)) return russian(word);
  if (language === "de" || GERMAN_LETTER.test(word)) return stemGerman(word);
  return english(baseForm(word));
}

/** The stems that a word may have in a text of either language. */
export function stemsOf(word: string): string[] {
  const englishStem = stemOf(word, "en");
  const germanStem = stemOf(word, "de");
  return englishStem === germanStem ? [englishStem] : [englishStem, germanStem];
}

function stemGerman(word: string): string {
  // The stemmer leaves these parts of verbs on.
  const bare = foldUmlauts(word).replace(PARTICIPLE, "$1").replace(VERB_ENDING, "");
  return german(bare);
}

/** Makes one of the spellings with and without umlauts, such as "größe" and "groesse". */
function foldUmlauts(word: string): string {
  return word
    .replace(/ä|ae/g, "a")
    .replace(/ö|oe/g, "o")
    .replace(U_UMLAUT, "u")
    .replaceAll("ß", "ss");
}
