// Fingerprints are stored in users' databases, so the value for a text must never change.

const FNV_OFFSET_BASIS = 0x811C9DC5;
const FNV_PRIME = 0x01000193;
const MURMUR_MULTIPLIER = 0x5BD1E995;
const MURMUR_SHIFT = 15;

/**
 * A short key for a text, from which the text cannot be read. It joins two 32-bit hashes: FNV-1a, and a similar hash
 * with the constants of MurmurHash2. Loading a cryptographic hash would cost 20 ms.
 */
export function fingerprint(text: string): string {
  let fnv = FNV_OFFSET_BASIS;
  let murmur = text.length;

  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    fnv = Math.imul(fnv ^ code, FNV_PRIME);
    murmur = Math.imul(murmur ^ code, MURMUR_MULTIPLIER) ^ (murmur >>> MURMUR_SHIFT);
  }
  return unsignedBase36(fnv) + unsignedBase36(murmur);
}

function unsignedBase36(hash: number): string {
  return (hash >>> 0).toString(36);
}
