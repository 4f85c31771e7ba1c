import { distance } from "fastest-levenshtein";
import { pathKey } from "./paths.ts";

const NEIGHBOURS = 20;

/**
 * Makes a search for the name that a mistyped one most likely means. A typo spares the start or the end of a name, so
 * only the neighbours in two sorted lists are compared, and a look-up costs the same in a vault of any size.
 */
export function nearestName(names: Iterable<string>): (name: string) => string | undefined {
  const byKey = new Map<string, string>();
  for (const name of names) byKey.set(pathKey(name).slice(0, 200), name);
  const forwards = [...byKey.keys()];
  const backwards = forwards.length > 2 * NEIGHBOURS ? [...forwards.sort()].sort(fromTheEnd) : undefined;
  return (name) => {
    const key = pathKey(name).slice(0, 200);
    let best: string | undefined;
    // Short names and dates lie one edit apart without being typos of each other.
    let least = key.length < 4 || /^[\d\s._w-]+$/.test(key)
      ? 1
      : Math.min(Math.floor((key.length + 1) / 6) || 1, 4) + 1;
    const candidates = backwards
      ? [...around(forwards, (other) => other < key), ...around(backwards, (other) => fromTheEnd(other, key) < 0)]
      : forwards;
    for (const other of candidates) {
      if (Math.abs(other.length - key.length) >= least || (key.length < 6 && other[0] !== key[0])) continue;
      const edits = isSwap(key, other) ? 1 : distance(key, other);
      if (edits < least) [best, least] = [other, edits];
    }
    return best === undefined ? undefined : byKey.get(best);
  };
}

function around(sorted: string[], isBefore: (name: string) => boolean): string[] {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >> 1;
    if (isBefore(sorted[middle])) low = middle + 1;
    else high = middle;
  }
  return sorted.slice(Math.max(0, low - NEIGHBOURS), low + NEIGHBOURS);
}

function isSwap(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at + 1 < a.length && b === a.slice(0, at) + a[at + 1] + a[at] + a.slice(at + 2);
}

function fromTheEnd(a: string, b: string): number {
  for (let i = a.length - 1, k = b.length - 1; i >= 0 && k >= 0; i--, k--) {
    const order = a.charCodeAt(i) - b.charCodeAt(k);
    if (order !== 0) return order;
  }
  return a.length - b.length;
}
