/** A copy of a piece of a note. In V8, a plain slice would keep the whole note in memory. */
export function detached(text: string): string {
  // Slicing a concatenation makes V8 copy its parts into a new string first.
  return ` ${text}`.slice(1);
}
