import { contentWords, germanLead, type Language, stemOf, wordsOf } from "../text/mod.ts";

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

// The words are stored in users' indexes, so a change here needs a new version of each format that holds an index.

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

// A vault has millions of words, and few different ones. To cut each out of its text takes several times as long as to
// read the vault. So a token is recognised where it stands, by two hashes of its bytes.

/** Letters of any script, and the signs that bear on how a word is cut: those of `snake_case`, C++ and C#. */
const TOKEN_BYTE = /[\w+#\x80-\xFF]/;
const IS_IN_TOKEN = Array.from({ length: 256 }, (_, byte) => TOKEN_BYTE.test(String.fromCharCode(byte)));

const FNV_OFFSET_BASIS = 0x811C9DC5 | 0;
const FNV_PRIME = 0x01000193;
const SECOND_MULTIPLIER = 257;
/** V8 keeps a number of 30 bits without allocating. */
const SMALL_INTEGER = 2 ** 30 - 1;

const MAX_KNOWN = 200_000;
/** A longer token is mostly a sentence of a script without blanks, and does not come again. */
const MAX_KNOWN_BYTES = 60;

/** Makes a function from a text to what `read` gives for each of its tokens. It seldom reads one token twice. */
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
