/** A short key for some bytes: their length and two 32-bit hashes. Loading a real hash would double a hook's time. */
export function digestOf(bytes: Uint8Array): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let first = 0x811C9DC5;
  let second = 0x1B873593;
  for (let at = 0; at < bytes.length;) {
    // Four bytes at a time, and the last ones singly.
    const isWholeWord = at + 4 <= bytes.length;
    const word = isWholeWord ? view.getInt32(at, true) : bytes[at];
    at += isWholeWord ? 4 : 1;
    first = Math.imul(first ^ word, 0x9E3779B1);
    first ^= first >>> 15;
    second = Math.imul(second + word, 0x5BD1E995);
    second ^= second >>> 13;
  }
  return [bytes.length, first >>> 0, second >>> 0].map((number) => number.toString(36)).join("-");
}
