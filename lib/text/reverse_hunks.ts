import type { Hunk } from "./parse_patch.ts";

/**
 * A text as it was before some hunks, or undefined if their lines are not in it. Like the client that applied them, this
 * does not mind blanks at a line's ends.
 */
export function reverseHunks(text: string, hunks: Hunk[]): string | undefined {
  const lines = text.split("\n");
  const trimmed = lines.map((line) => line.trim());
  const parts: string[][] = [];
  const lostPlace: string[][] = [];
  let done = 0;

  for (const hunk of hunks) {
    const { before, after } = withoutBlankEnd(hunk);
    // Where a passage stood that was cut without its surroundings is not known, and does not matter for its links.
    if (after.length === 0) {
      lostPlace.push(before);
      continue;
    }
    const wanted = after.map((line) => line.trim());
    // Lines that are added without any surroundings go to the end.
    const start = before.length === 0 ? lastPlace(trimmed, wanted, done) : firstPlace(trimmed, wanted, done);
    if (start === undefined) return undefined;
    parts.push(lines.slice(done, start), before);
    done = start + after.length;
  }
  return [...parts, lines.slice(done), ...lostPlace].flat().join("\n");
}

/** An empty line after a hunk may only set it apart from the next. */
function withoutBlankEnd({ before, after }: Hunk): Hunk {
  let blanks = 0;
  while (before.at(-1 - blanks) === "" && after.at(-1 - blanks) === "") blanks++;
  return { before: before.slice(0, before.length - blanks), after: after.slice(0, after.length - blanks) };
}

function firstPlace(lines: string[], wanted: string[], from: number): number | undefined {
  for (let start = from; start < lines.length; start++) {
    if (standsAt(lines, wanted, start)) return start;
  }
  return undefined;
}

function lastPlace(lines: string[], wanted: string[], from: number): number | undefined {
  for (let start = lines.length - wanted.length; start >= from; start--) {
    if (standsAt(lines, wanted, start)) return start;
  }
  return undefined;
}

function standsAt(lines: string[], wanted: string[], start: number): boolean {
  return wanted.every((line, index) => line === lines[start + index]);
}
