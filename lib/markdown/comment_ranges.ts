import type { Note } from "./parse_note.ts";
import { blocksWith, proseOf } from "./prose.ts";

/** A `%%` and, if its line has another, everything up to that one. */
const MARK_OR_COMMENT = /%%(?:(.*?)%%)?/g;
const ONLY_BLANKS_AND_QUOTE_MARKERS = /^[\s>]*$/;

/**
 * Where Obsidian's `%% … %%` comments lie. One spans lines only if it starts its line; unclosed, it then runs to the
 * end of the note.
 */
export function commentRanges(note: Note): [start: number, end: number][] {
  const ranges: [start: number, end: number][] = [];
  let openedAt: number | undefined;

  for (const block of blocksWith(note, "%%")) {
    const prose = proseOf(note, block);

    MARK_OR_COMMENT.lastIndex = 0;
    for (let match = MARK_OR_COMMENT.exec(prose); match; match = MARK_OR_COMMENT.exec(prose)) {
      const offset = block.start + match.index;
      const closesInItsLine = match[1] !== undefined;

      if (openedAt !== undefined) {
        ranges.push([openedAt, offset]);
        openedAt = undefined;
        // Only the first mark is the closer. A second one in the match may open the next comment.
        MARK_OR_COMMENT.lastIndex = match.index + "%%".length;
      } else if (closesInItsLine) {
        ranges.push([offset, offset + match[0].length]);
      } else if (startsItsLine(prose, match.index)) {
        openedAt = offset;
      }
    }
  }

  if (openedAt !== undefined) ranges.push([openedAt, note.text.length]);
  return ranges;
}

/** Those of some things, which come in the order of the note's text, that do not start in a comment. */
export function outsideComments<T>(note: Note, things: T[], offsetOf: (thing: T) => number): T[] {
  const comments = things.length > 0 ? commentRanges(note) : [];
  let next = 0;
  return things.filter((thing) => {
    const offset = offsetOf(thing);
    while (next < comments.length && comments[next][1] < offset) next++;
    return next === comments.length || offset < comments[next][0];
  });
}

function startsItsLine(prose: string, offset: number): boolean {
  const lineStart = prose.lastIndexOf("\n", offset) + 1;
  return ONLY_BLANKS_AND_QUOTE_MARKERS.test(prose.slice(lineStart, offset));
}
