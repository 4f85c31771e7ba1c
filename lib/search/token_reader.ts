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
export function tokenReader<Value>(read: (token: string) => Value): (text: string) => Value[] {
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
