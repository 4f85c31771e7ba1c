// Turns a text into the stems by which the index finds it. The stems are stored in users' indexes, so a change to them
// needs a new version of each format that holds an index.

import { contentWords, germanLead, type Language, stemOf, wordsOf } from "../text/mod.ts";

/** What is cached about a token. Its stems depend on the language of the text, and are computed on first use. */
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

/** Thai, Lao, Burmese, Khmer, Japanese and Chinese have no blanks between words. Korean attaches particles to words. */
const UNSPACED = "\u0E00-\u0EFF\u1000-\u109F\u1780-\u17FF\u3040-\uD7FF";
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`);
const SPACED_OR_UNSPACED = new RegExp(`[${UNSPACED}]+|[^${UNSPACED}]+`, "g");
/** A Chinese character, or a Korean syllable, may be a word by itself. */
const WORD_CHARACTER = /[\u3400-\u9FFF\uAC00-\uD7A3]/g;

const ACCENTED_LETTER = /[\u00E0-\u024F\u1E00-\u1EFF]/;
/** Accented letters except ä, ö and ü, which language detection needs and the German stemmer removes. */
const FOREIGN_LETTER = /(?![äöü])[\u00E0-\u024F\u1E00-\u1EFF]/g;
/** Replacements for the letters that Unicode does not decompose. */
const PLAIN_LETTERS: Record<string, string> = { ø: "o", æ: "ae", œ: "oe", ł: "l", đ: "d", ı: "i" };

/** Names such as C++ and C#. */
const NAME_WITH_SIGN = /\b([a-z])(\+\+|#)(?![\w+#])/gi;
const CAMEL_CASE_WORD = /\b[A-Za-z\d]{0,40}(?:[a-z\d][A-Z]|[A-Z]{2}[a-z]{2})[A-Za-z\d]{0,60}/g;
const CAMEL_CASE_PART = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g;

/** The words of a text or a query. In scripts without blanks, each pair of adjacent characters counts as a word. */
export function cutWords(text: string): string[] {
  // NFKC turns full-width letters and half-width kana into their usual forms.
  const usual = text.normalize("NFKC");
  const spelledOut = usual.replace(NAME_WITH_SIGN, (_, letter, sign) => letter + (sign === "#" ? "sharp" : "plusplus"));
  const words = wordsOf(spelledOut);
  const cut = HAS_UNSPACED.test(usual) ? words.flatMap(cutUnspaced) : words;
  return cut.map((word) => ACCENTED_LETTER.test(word) ? word.replace(FOREIGN_LETTER, withoutAccent) : word);
}

/** Further words to find a text by: the parts of `camelCase`, and single Chinese or Korean characters. */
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

/** The bytes of a token: letters of any script, digits, and the signs in `snake_case`, C++ and C#. */
const TOKEN_BYTE = /[\w+#\x80-\xFF]/;
const IS_IN_TOKEN = Array.from({ length: 256 }, (_, byte) => TOKEN_BYTE.test(String.fromCharCode(byte)));

const FNV_OFFSET_BASIS = 0x811C9DC5 | 0;
const FNV_PRIME = 0x01000193;
const SECOND_MULTIPLIER = 257;
/** V8 stores a 30-bit integer without allocating. */
const SMALL_INTEGER = 2 ** 30 - 1;

const MAX_KNOWN = 200_000;
/** A longer token is usually a sentence in a script without blanks. It will not recur, so it is not cached. */
const MAX_KNOWN_BYTES = 60;

/**
 * Makes a function that splits a text into tokens and returns `read` of each, with a cache. A vault has millions of
 * words but few distinct ones, and making a string of each would take several times as long as reading the vault. So a
 * token is looked up by two hashes of its bytes, and becomes a string only when it is new.
 */
function tokenReader<Value>(read: (token: string) => Value): (text: string) => Value[] {
  const known = new Map<number, { secondHash: number; value: Value }>();
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

  function learn(token: Uint8Array, hash: number, secondHash: number): Value {
    const value = read(decoder.decode(token));
    if (known.size < MAX_KNOWN && token.length <= MAX_KNOWN_BYTES) known.set(hash, { secondHash, value });
    return value;
  }

  return (text) => {
    const bytes = encoder.encode(text);
    const values: Value[] = [];
    for (let start = 0, end = 0; start < bytes.length; start = ++end) {
      let hash = FNV_OFFSET_BASIS;
      let secondHash = 0;
      for (; end < bytes.length && IS_IN_TOKEN[bytes[end]]; end++) {
        hash = Math.imul(hash ^ bytes[end], FNV_PRIME);
        secondHash = (Math.imul(secondHash, SECOND_MULTIPLIER) + bytes[end]) & SMALL_INTEGER;
      }
      if (end === start) continue;

      hash &= SMALL_INTEGER;
      const found = known.get(hash);
      values.push(found?.secondHash === secondHash ? found.value : learn(bytes.subarray(start, end), hash, secondHash));
    }
    return values;
  };
}
