// Parses and reverses the patches of the `apply_patch` tool. The format has no line numbers, and one patch can add,
// change, move and delete many files.

/** A passage's lines before and after a change, including the unchanged context lines. */
interface Hunk {
  before: string[];
  after: string[];
}

/** What a patch does to one file. */
export interface PatchedFile {
  /** Where the file is afterwards or, if it is removed, where it was. */
  path: string;
  /** The patch holds the file's whole new text, and nothing of the old. */
  overwrites: boolean;
  /** The patch adds the file as new. If the file exists, it is replaced anyway. */
  meantAsNew?: boolean;
  removed?: boolean;
  movedFrom?: string;
  hunks?: Hunk[];
}

const HEADER = /^\*\*\* (Add File|Delete File|Update File|Move to): (.+)/;

/** The files of a patch, in order. Malformed lines are skipped, since the client refuses such a patch anyway. */
export function parsePatch(patch: string): PatchedFile[] {
  const files: PatchedFile[] = [];
  let file: PatchedFile | undefined;

  for (const line of patch.split(/\r?\n/)) {
    // The client allows blanks around a header. But within a hunk, a line that starts with a blank is a context line.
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
  // The first hunk may omit its `@@`.
  if (line.startsWith("@@") || hunks.length === 0) hunks.push({ before: [], after: [] });
  if (line.startsWith("@@")) return;

  const hunk = hunks[hunks.length - 1];
  if (!line.startsWith("+")) hunk.before.push(line.slice(1));
  if (!line.startsWith("-")) hunk.after.push(line.slice(1));
}

/**
 * Rebuilds the text from before the hunks were applied. Undefined if their new lines are not in `text`. Like the client
 * that applied them, this ignores blanks at either end of a line.
 */
export function reverseHunks(text: string, hunks: Hunk[]): string | undefined {
  const lines = text.split("\n");
  const trimmed = lines.map((line) => line.trim());
  const parts: string[][] = [];
  const unlocated: string[][] = [];
  let done = 0;

  for (const hunk of hunks) {
    const { before, after } = withoutBlankEnd(hunk);
    // A deletion without context lines cannot be located. Append its text instead: its links are the same anywhere.
    if (after.length === 0) {
      unlocated.push(before);
      continue;
    }
    const wanted = after.map((line) => line.trim());
    // The client appends lines that are added without context, so look for those from the end.
    const start = before.length === 0 ? lastPlace(trimmed, wanted, done) : firstPlace(trimmed, wanted, done);
    if (start === undefined) return undefined;
    parts.push(lines.slice(done, start), before);
    done = start + after.length;
  }
  return [...parts, lines.slice(done), ...unlocated].flat().join("\n");
}

/** Drops a hunk's trailing empty lines, which may only be separating it from the next hunk. */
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
