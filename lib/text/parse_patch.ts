// The format of `apply_patch`. It has no line numbers, and one patch can add, change, move and delete many files.

/** A passage's lines before and after a change, with those around it that stay. */
export interface Hunk {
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
