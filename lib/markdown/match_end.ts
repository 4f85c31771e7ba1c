/** Where the match of a sticky or global pattern ends when it is tried from `start`, or -1 if there is none. */
export function matchEnd(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : -1;
}
