/** Why the client does not load a file that is there. */
export type ImportFault =
  | "html"
  | "glued"
  | "enclosed"
  | "extension"
  | "blank"
  | "backslash"
  | "start"
  | "spelling"
  | "firstCharacter"
  | "trailing"
  | "name"
  | "type"
  | "folder";

/** What an `@path` means, and whether the client loads it. */
export interface ImportTarget {
  written: string;
  /** The vault path that it means. */
  path: string;
  exists: boolean;
  /** Why the client does not load it though it exists, and how it has to be written. */
  notLoaded?: { fault: ImportFault; correctPath: string };
}
