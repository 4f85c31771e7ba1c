// Takes a change out of a text that has been changed again since: a three-way merge by lines.
import { diffArrays } from "diff";

/** Lines `start` to `end` of the base text, and what one side has in their place. */
interface Hunk {
  start: number;
  end: number;
  lines: string[];
}

/** Texts that have next to nothing in common take quadratic time to compare, and would not merge anyway. */
const DIFF_TIMEOUT_MS = 5000;

/**
 * `now` without the change that led from `before` to `after`. Undefined if the newer text touches the same lines: only
 * the user can tell what is meant there.
 */
export function reverseText(before: string, after: string, now: string): string | undefined {
  // An editor may have saved the whole file with other line ends.
  const hasOtherLineEnds = after.includes("\n") && now.includes("\n") &&
    after.includes("\r\n") !== now.includes("\r\n");
  const lineEnd = now.includes("\r\n") ? "\r\n" : "\n";
  const linesOf = (text: string) => (hasOtherLineEnds ? text.replace(/\r?\n/g, lineEnd) : text).split("\n");

  const base = linesOf(after);
  const reversal = hunksBetween(base, linesOf(before));
  const newer = hunksBetween(base, now.split("\n"));
  const hunks = reversal && newer && interleave(reversal, newer);
  if (!hunks) return undefined;

  const parts: string[][] = [];
  let done = 0;
  for (const { start, end, lines } of hunks) {
    parts.push(base.slice(done, start), lines);
    done = end;
  }
  return [...parts, base.slice(done)].flat().join("\n");
}

function hunksBetween(base: string[], other: string[]): Hunk[] | undefined {
  const parts = diffArrays(base, other, { timeout: DIFF_TIMEOUT_MS });
  if (!parts) return undefined;
  const hunks: Hunk[] = [];
  let position = 0;
  for (const { added, removed, value } of parts) {
    const end = added ? position : position + value.length;
    if (added || removed) {
      if (hunks.at(-1)?.end !== position) hunks.push({ start: position, end: position, lines: [] });
      const hunk = hunks[hunks.length - 1];
      hunk.end = end;
      if (added) hunk.lines = hunk.lines.concat(value);
    }
    position = end;
  }
  return hunks;
}

/** Both sides' hunks in the order of the text, or undefined if two overlap. At one place, the old text comes first. */
function interleave(reversal: Hunk[], newer: Hunk[]): Hunk[] | undefined {
  const sorted = [...reversal, ...newer].sort((a, b) => a.start - b.start || a.end - b.end);
  const hunks: Hunk[] = [];
  for (const hunk of sorted) {
    const previous = hunks.at(-1);
    if (previous && isSameHunk(previous, hunk)) continue;
    if (previous && hunk.start < previous.end) return undefined;
    hunks.push(hunk);
  }
  return hunks;
}

/** The user has made that part of the reversal by hand. */
function isSameHunk(a: Hunk, b: Hunk): boolean {
  return a.start === b.start && a.end === b.end && a.lines.join("\n") === b.lines.join("\n");
}
