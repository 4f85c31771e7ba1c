// The words are stored in users' indexes, so a change here needs a new version of each format that holds an index.
import { wordsOf } from "../text/words.ts";

/** Thai, Lao, Burmese, Khmer, Japanese and Chinese have no blanks between words. Korean joins its particles on. */
const UNSPACED = "\u0E00-\u0EFF\u1000-\u109F\u1780-\u17FF\u3040-\uD7FF";
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`);
const SPACED_OR_UNSPACED = new RegExp(`[${UNSPACED}]+|[^${UNSPACED}]+`, "g");
/** A Chinese character, or a Korean syllable, may be a word by itself. */
const WORD_CHARACTER = /[\u3400-\u9FFF\uAC00-\uD7A3]/g;

const ACCENTED_LETTER = /[\u00E0-\u024F\u1E00-\u1EFF]/;
/** Not ä, ö and ü: telling the language needs them, and the German stemmer removes them. */
const FOREIGN_LETTER = /(?![äöü])[\u00E0-\u024F\u1E00-\u1EFF]/g;
/** Those that Unicode does not take apart. */
const PLAIN_LETTERS: Record<string, string> = { ø: "o", æ: "ae", œ: "oe", ł: "l", đ: "d", ı: "i" };

const NAME_WITH_SIGN = /\b([a-z])(\+\+|#)(?![\w+#])/gi;
const CAMEL_CASE_WORD = /\b[A-Za-z\d]{0,40}(?:[a-z\d][A-Z]|[A-Z]{2}[a-z]{2})[A-Za-z\d]{0,60}/g;
const CAMEL_CASE_PART = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g;

/** The words of a text or a query. Where a script does not show its words, each two characters in a row count as one. */
export function cutWords(text: string): string[] {
  // NFKC makes wide letters and narrow kana the usual ones.
  const usual = text.normalize("NFKC");
  const spelledOut = usual.replace(NAME_WITH_SIGN, (_, letter, sign) => letter + (sign === "#" ? "sharp" : "plusplus"));
  const words = wordsOf(spelledOut);
  const cut = HAS_UNSPACED.test(usual) ? words.flatMap(cutUnspaced) : words;
  return cut.map((word) => ACCENTED_LETTER.test(word) ? word.replace(FOREIGN_LETTER, withoutAccent) : word);
}

/** What a text is also found by: the parts of `camelCase`, and single characters that may be words. */
export function wordParts(text: string): string[] {
  const parts = (text.match(CAMEL_CASE_WORD) ?? []).flatMap((word) => word.match(CAMEL_CASE_PART) ?? []);
  return parts.map((part) => part.toLowerCase()).concat(text.normalize().match(WORD_CHARACTER) ?? []);
}

function cutUnspaced(word: string): string[] {
  const runs = word.match(SPACED_OR_UNSPACED) ?? [];
  return runs.flatMap((run) => HAS_UNSPACED.test(run) && run.length > 2 ? pairsOf(run) : [run]);
}

function pairsOf(run: string): string[] {
  return Array.from({ length: run.length - 1 }, (_, at) => run.slice(at, at + 2));
}

function withoutAccent(letter: string): string {
  return PLAIN_LETTERS[letter] ?? letter.normalize("NFD")[0];
}
