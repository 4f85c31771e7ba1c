// Splits a text into words, and prepares text for comparing and matching.

/** From ß to the end of Greek Extended, less the ÷: accented Latin, Greek, Cyrillic, Hebrew, Arabic and more. */
const ALPHABETS = "\u00DF-\u00F6\u00F8-\u1FFF";

/** From Hiragana to Hangul: Japanese, Chinese and Korean. */
const EAST_ASIAN = "\u3040-\uD7FF";

/** The characters of words, for use in a character class. Ranges, because `\p{L}` takes milliseconds to compile. */
export const LETTERS = `a-z0-9${ALPHABETS}${EAST_ASIAN}`;

const WORD = new RegExp(`[${LETTERS}]+`, "g");

/** Text in the form in which words are compared. Russian is mostly written with "е" in place of "ё". */
export function lowered(text: string): string {
  return text.normalize().toLowerCase().replaceAll("ё", "е");
}

/** All words of a text, in the form that `lowered` gives them. */
export function wordsOf(text: string): string[] {
  return lowered(text).match(WORD) ?? [];
}

const SYNTAX_CHARACTER = /[\\^$.*+?()[\]{}|]/g;

/** Escapes a text so that a regular expression matches it literally. */
export function escapePattern(text: string): string {
  return text.replace(SYNTAX_CHARACTER, "\\$&");
}
