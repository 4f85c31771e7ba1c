/** A range of a text, and what is to stand there. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** A text with splices that do not overlap. */
export function applySplices(text: string, splices: Splice[]): string {
  let result = "";
  let copiedTo = 0;
  for (const splice of inOrder(splices)) {
    result += text.slice(copiedTo, splice.start) + splice.text;
    copiedTo = splice.end;
  }
  return result + text.slice(copiedTo);
}

/**
 * Carries splices over from a decoded text to the one that it was decoded from. Each match of the global pattern
 * `escape` in `written` stands for one character.
 */
export function throughEscapes(splices: Splice[], written: string, escape: RegExp): Splice[] {
  const escapes = written.matchAll(escape);
  let next = escapes.next().value;
  let surplus = 0;
  function inWritten(offset: number): number {
    while (next && next.index - surplus < offset) {
      surplus += next[0].length - 1;
      next = escapes.next().value;
    }
    return offset + surplus;
  }
  return inOrder(splices).map(({ start, end, text }) => ({ start: inWritten(start), end: inWritten(end), text }));
}

/** Splices of a piece of text, as splices of a text in which that piece starts at `offset`. */
export function shifted(splices: Splice[], offset: number): Splice[] {
  return splices.map(({ start, end, text }) => ({ start: start + offset, end: end + offset, text }));
}

function inOrder(splices: Splice[]): Splice[] {
  return splices.toSorted((a, b) => a.start - b.start);
}
