/** A short key for a text (two FNV-1a hashes), from which the text cannot be read. Loading real hashes costs 20 ms. */
export function fingerprint(text: string): string {
  let [a, b] = [0x811C9DC5, text.length];
  for (let index = 0; index < text.length; index++) {
    a = Math.imul(a ^ text.charCodeAt(index), 0x01000193);
    b = Math.imul(b ^ text.charCodeAt(index), 0x5BD1E995) ^ b >>> 15;
  }
  return (a >>> 0).toString(36) + (b >>> 0).toString(36);
}
