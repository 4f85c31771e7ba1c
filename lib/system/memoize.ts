/** Makes a function that computes its result once for each key. */
export function memoize<T, Key = string>(compute: (key: Key) => T): (key: Key) => T {
  const results = new Map<Key, T>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as T;
  };
}

/** Makes a function that computes its result on the first call only. */
export function once<T>(compute: () => T): () => T {
  return memoize<T, void>(compute);
}
