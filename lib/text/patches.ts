// The format of `apply_patch`. It has no line numbers, and one patch can add, change, move and delete many files.

/** A passage's lines before and after a change, with those around it that stay. */
interface Hunk {
  before: string[];
  after: string[];
}

/** What a patch does to one file. */
export interface PatchedFile {
  /** Where the file is afterwards or, if it is removed, where it was. */
  path: string;
  /** The patch gives its whole new text, and says nothing of the old. */
  overwrites: boolean;
  /** The patch takes it for a new file. One that is there is replaced all the same. */
  meantAsNew?: boolean;
  removed?: boolean;
  movedFrom?: string;
  hunks?: Hunk[];
}

const HEADER = /^\*\*\* (Add File|Delete File|Update File|Move to): (.+)/;

/** The files of a patch, in its order. What is no part of the format is passed over: the client refuses such a patch. */
export function parsePatch(patch: string): PatchedFile[] {
  const files: PatchedFile[] = [];
  let file: PatchedFile | undefined;

  for (const line of patch.split(/\r?\n/)) {
    // The client forgives blanks around a header. Within a hunk, a line that starts with one is text that stays.
    const [, header, path] = HEADER.exec(file?.hunks?.length ? line.trimEnd() : line.trim()) ?? [];
    if (!header) {
      if (file?.hunks) addLine(file.hunks, line);
    } else if (header === "Move to") {
      if (file && path !== file.path) Object.assign(file, { path, movedFrom: file.path });
    } else {
      file = startFile(header, path);
      files.push(file);
    }
  }
  return files;
}

function startFile(header: string, path: string): PatchedFile {
  if (header === "Add File") return { path, overwrites: true, meantAsNew: true };
  return header === "Delete File" ? { path, overwrites: false, removed: true } : { path, overwrites: false, hunks: [] };
}

function addLine(hunks: Hunk[], line: string): void {
  if (line.startsWith("***") || (line === "" && hunks.length === 0)) return;
  // The first hunk may do without its `@@`.
  if (line.startsWith("@@") || hunks.length === 0) hunks.push({ before: [], after: [] });
  if (line.startsWith("@@")) return;

  const hunk = hunks[hunks.length - 1];
  if (!line.startsWith("+")) hunk.before.push(line.slice(1));
  if (!line.startsWith("-")) hunk.after.push(line.slice(1));
}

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
