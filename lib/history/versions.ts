// What was at a path at one time, and how two such versions are compared.

/** Why the history has no copy of a file. */
export type NotKept =
  /** The history pack is not installed. */
  | "off"
  /** It has not been read yet. */
  | "pending"
  | "secret"
  | "excluded"
  | "tooLarge"
  | "noRoom"
  /** A cloud service holds it, and reading it would download it. */
  | "placeholder"
  | "unreadable"
  /** Its name is not UTF-8, so Deno can list it but not open it. */
  | "badName"
  | "forgotten"
  /** There was a copy, which had to make room. */
  | "dropped"
  /** There was a copy, which no longer holds the bytes that were stored. */
  | "damaged"
  /** A folder of so many files of a build or a package manager that they are not followed one by one. */
  | "generated";

/** What was at a path at one time. It is stored as JSON, so a field is never renamed. */
export interface Version {
  type: "file" | "folder" | "link";
  size: number;
  /** It is 0 for a file that could be listed, but not looked at. */
  modifiedAt: number;
  mode?: number;
  inode?: number;
  /** Of a file that was read. */
  digest?: string;
  /** The id of the copy of its bytes. */
  content?: number;
  notKept?: NotKept;
  /** Where a symbolic link leads. */
  target?: string;
}

/** A path that is not as the history last saw it. An absent version means that nothing is there. */
export interface Difference {
  path: string;
  before?: Version;
  after?: Version;
  /** Where `after` was before. That path has a difference of its own. */
  movedFrom?: string;
  /** Of a removal or a move, which leave no time on a file: when a name last came or went in the folder that it left. */
  folderTime?: number;
}

/** A file that keeps no more than this share of its size is cut down. */
export const CUT_DOWN_SHARE = 0.6;

/** Whether two versions hold the same, by the best evidence that both have. */
export function sameContent(a: Version | undefined, b: Version | undefined): boolean {
  if (!a || !b) return a === b;
  if (a.type !== b.type) return false;
  if (a.type !== "file") return a.target === b.target;
  if (a.content && b.content) return a.content === b.content;
  if (a.digest && b.digest) return a.digest === b.digest;
  // A move keeps all three, and a write does not.
  return a.size === b.size && a.modifiedAt === b.modifiedAt && a.inode === b.inode;
}

/** Whether two versions hold the same and, if they are files, have the same permissions. */
export function sameVersion(a: Version | undefined, b: Version | undefined): boolean {
  return sameContent(a, b) && (a?.type !== "file" || a.mode === b?.mode);
}

/** Whether a version could be put on disk again from the history alone. */
export function isKept(version: Version | undefined): boolean {
  return version?.type !== "file" || version.content !== undefined;
}

/** Whether a version is that of a file of which only the name is known. */
export function isUnseen(version: Version | undefined): boolean {
  return version?.modifiedAt === 0 && version.notKept !== undefined;
}

/** Whether a difference is about a folder as such, and not about a file or link. */
export function isOfFolder({ before, after }: Difference): boolean {
  return (before ?? after)?.type === "folder" && (after ?? before)?.type === "folder";
}

/** Whether a folder was at a difference's path, before it or after it. */
export function hasFolder({ before, after }: Difference): boolean {
  return before?.type === "folder" || after?.type === "folder";
}

/** A version, unless it is a folder. */
export function fileOrLink(version: Version | undefined): Version | undefined {
  return version?.type === "folder" ? undefined : version;
}

/** Works out a short key for some bytes: their length and two 32-bit hashes. A real hash would double a hook's time. */
export class Digest {
  #size = 0;
  #first = 0x811C9DC5 | 0;
  #second = 0x1B873593;

  /** All pieces but the last have to be of a length that four divides. */
  add(bytes: Uint8Array): this {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    let [first, second] = [this.#first, this.#second];
    for (let at = 0; at < bytes.length;) {
      const isWholeWord = at + 4 <= bytes.length;
      const word = isWholeWord ? view.getInt32(at, true) : bytes[at];
      at += isWholeWord ? 4 : 1;
      first = Math.imul(first ^ word, 0x9E3779B1);
      first ^= first >>> 15;
      second = Math.imul(second + word, 0x5BD1E995);
      second ^= second >>> 13;
    }
    [this.#first, this.#second] = [first, second];
    this.#size += bytes.length;
    return this;
  }

  toString(): string {
    return [this.#size, this.#first >>> 0, this.#second >>> 0].map((number) => number.toString(36)).join("-");
  }
}

/** The digest of some bytes. */
export function digestOf(bytes: Uint8Array): string {
  return String(new Digest().add(bytes));
}

/** How many bytes a digest was made of. */
export function sizeOfDigest(digest: string): number {
  return parseInt(digest, 36);
}

/** How much of a text an edit has left alone, at its start and at its end. */
export function sharedEnds<Item>(a: ArrayLike<Item>, b: ArrayLike<Item>): { head: number; tail: number } {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return { head, tail };
}
