// Replaces ranges of a text, and leaves the rest exactly as it is.

/** A range of a text, and its replacement. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** Applies splices, which must not overlap. */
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
 * Converts splices of a decoded text into splices of `written`, the text it was decoded from. Each match of the global
 * pattern `escape` in `written`, such as `\n` in JSON, is one character in the decoded text.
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

/** Moves splices by `offset`, for example from a piece of a text to the whole text. */
export function shifted(splices: Splice[], offset: number): Splice[] {
  return splices.map(({ start, end, text }) => ({ start: start + offset, end: end + offset, text }));
}

function inOrder(splices: Splice[]): Splice[] {
  return splices.toSorted((a, b) => a.start - b.start);
}
