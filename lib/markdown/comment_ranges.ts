import { blocksWith, type Note, proseOf } from "./parse_note.ts";

/** Where `%% … %%` comments lie. One spans lines only if it starts its line; unclosed, it then runs to the end. */
export function commentRanges(note: Note): [start: number, end: number][] {
  const ranges: [number, number][] = [];
  let start = -1;
  for (const block of blocksWith(note, "%%")) {
    const prose = proseOf(note, block);
    const marks = /%%(?:(.*?)%%)?/g;
    for (let match = marks.exec(prose); match; match = marks.exec(prose)) {
      const offset = block.start + match.index;
      if (start >= 0) {
        ranges.push([start, offset]);
        start = -1;
        marks.lastIndex = match.index + 2;
      } else if (match[1] !== undefined) ranges.push([offset, offset + match[0].length]);
      else if (/^[\s>]*$/.test(prose.slice(prose.lastIndexOf("\n", match.index) + 1, match.index))) start = offset;
    }
  }
  return start < 0 ? ranges : [...ranges, [start, note.text.length]];
}
