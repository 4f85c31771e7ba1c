/** The languages of command lines. */
export type Dialect = "bash" | "powershell" | "cmd";

/** What a command does to a path. "replace" drops a file's content; "write" adds to it or changes it. */
export interface FileEffect {
  action: "delete" | "trash" | "move" | "replace" | "write" | "mkdir" | "wipe";
  path: string;
  /** Whether a folder goes with all in it. "known": only if the path is seen to be one. */
  recursive?: boolean | "known";
  /** Where a move leads. */
  to?: string;
  /** The path is where something is moved or copied to, so it may be a folder. */
  isTarget?: boolean;
  /** What the path would mean if an earlier `cd` had failed, and the line had gone on. */
  ifCdFailed?: string;
}

/** A simple command that a line would run, with its wrappers taken off. Paths are relative to the line's start. */
export interface Command {
  /** In lower case, without folder and extension. */
  name: string;
  args: string[];
  cwd: string;
  effects: FileEffect[];
}
