/** Why the ledger does not have a file's content. */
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
  | "forgotten"
  /** A folder of so many files of a build or a package manager that they are not followed one by one. */
  | "generated";

/** What was at a path at one time. It is stored as JSON, so a field is never renamed. */
export interface Version {
  type: "file" | "folder" | "link";
  size: number;
  modifiedAt: number;
  mode?: number;
  inode?: number;
  /** Of a file that was read. */
  digest?: string;
  /** The id of its bytes in the content store. */
  content?: number;
  notKept?: NotKept;
  /** Of a symbolic link. */
  target?: string;
}

/** A path that is not as the ledger last saw it. An absent version means that nothing is there. */
export interface Difference {
  path: string;
  before?: Version;
  after?: Version;
  /** Where `after` was before. That path has a difference of its own. */
  movedFrom?: string;
}

/** Whether two versions hold the same, by the best evidence that both have. */
export function sameContent(a: Version | undefined, b: Version | undefined): boolean {
  if (!a || !b) return a === b;
  if (a.type !== b.type) return false;
  if (a.type !== "file") return a.target === b.target;
  if (a.content && b.content) return a.content === b.content;
  if (a.digest && b.digest) return a.digest === b.digest;
  return sameFile(a, b);
}

/** Whether two versions hold the same and, if they are files, have the same permissions. */
export function sameVersion(a: Version | undefined, b: Version | undefined): boolean {
  return sameContent(a, b) && (a?.type !== "file" || a.mode === b?.mode);
}

/** Whether two versions are one file that nobody has written to in between. A move keeps all three values. */
function sameFile(a: Version, b: Version): boolean {
  return a.size === b.size && a.modifiedAt === b.modifiedAt && a.inode === b.inode;
}

/** Whether a version could be put on disk again from the ledger alone. */
export function isKept(version: Version | undefined): boolean {
  return version?.type !== "file" || version.content !== undefined;
}

/** Whether a difference is about a folder as such, and not about a file or link. */
export function isOfFolder({ before, after }: Difference): boolean {
  return (before ?? after)?.type === "folder" && (after ?? before)?.type === "folder";
}
