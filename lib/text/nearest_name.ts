import { distance } from "fastest-levenshtein";
import { pathKey } from "../system/paths.ts";

const MAX_EDITS = 4;
/** Up to this many names are all compared. It is also the most that one bucket of a longer list holds. */
const FEW = 200;

/**
 * Makes a search for the name that a mistyped one most likely means. A typo spares the start or the end of a name, so
 * in a long list only those that share one are compared, and a look-up costs the same in a vault of any size.
 */
export function nearestName(names: readonly string[]): (name: string) => string | undefined {
  const buckets = new Map<number, string[]>();
  for (const name of names.length > FEW ? names : []) {
    const key = pathKey(name);
    for (const id of bucketsOf(key, key.length)) {
      const bucket = buckets.get(id);
      if (!bucket) buckets.set(id, [name]);
      else if (bucket.length < FEW) bucket.push(name);
    }
  }
  return (name) => {
    const key = pathKey(name);
    // Short names and dates lie one edit apart without being typos of each other.
    const most = key.length < 4 || /^[\d\s._w-]+$/.test(key)
      ? 0
      : Math.min(Math.floor((key.length + 1) / 6) || 1, MAX_EDITS);
    if (names.length <= FEW) return closest(key, names, most);
    const lengths = Array.from({ length: 2 * most + 1 }, (_, step) => key.length - most + step);
    return closest(
      key,
      lengths.flatMap((length) => bucketsOf(key, length)).flatMap((id) => buckets.get(id) ?? []),
      most,
    );
  };
}

/** One number for a length with the first two characters, and one for it with the last two. */
function bucketsOf(key: string, length: number): number[] {
  const pair = (at: number) => (length << 20 ^ key.charCodeAt(at) << 10 ^ key.charCodeAt(at + 1)) & 0x3FFFFFFF;
  return [pair(0), -pair(key.length - 2)];
}

function closest(key: string, names: readonly string[], most: number): string | undefined {
  let best: string | undefined;
  for (const name of names) {
    if (Math.abs(name.length - key.length) > most + 2) continue; // Before folding, a decomposed umlaut is longer.
    const other = pathKey(name);
    if (key.length < 6 && other[0] !== key[0]) continue;
    const edits = isSwap(key, other) ? 1 : distance(key, other);
    if (edits <= most) [best, most] = [name, edits - 1];
  }
  return best;
}

function isSwap(a: string, b: string): boolean {
  if (a.length !== b.length) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at + 1 < a.length && b === a.slice(0, at) + a[at + 1] + a[at] + a.slice(at + 2);
}
