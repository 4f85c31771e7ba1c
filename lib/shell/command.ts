import type { PatchedFile } from "../text/mod.ts";
import { STAR } from "./words.ts";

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
  /** On the target as it was written: what goes there. */
  transfer?: Transfer;
  /** Why no text is left: the command is for that, it opens its own input for writing, or its script prints nothing. */
  emptied?: "onRequest" | "beforeReading" | "byScript";
  /** A patch takes the file for a new one, and replaces whatever is there. */
  meantAsNew?: boolean;
  /** In a loop, the pattern that it goes through. A wildcard in `path` then stands for names made from its matches. */
  loopItem?: string;
  /** What the path would mean if an earlier `cd` had failed, and the line had gone on. */
  ifCdFailed?: string;
}

/** Whether nothing is left at the path afterwards. */
export function takesAway(action: FileEffect["action"]): boolean {
  return action === "delete" || action === "trash" || action === "move";
}

/** A move or a copy. */
export interface Transfer {
  sources: string[];
  move: boolean;
  /** Whether it replaces a file that is in its way, without a question or a backup. */
  overwrites: boolean;
  /** The sources go one after the other, even if the target is no folder. `mv a b c` refuses that. */
  oneByOne?: boolean;
  /** It fails, or makes the folder, if the target is none. */
  intoFolder?: boolean;
  /** A folder is copied with all in it, also into one that has files. */
  mergesFolders?: boolean;
  /** A new name without an extension gets that of the old. */
  keepsExtension?: boolean;
}

/** A simple command that a line would run, with its wrappers taken off. Paths are relative to the line's start. */
export interface Command {
  /** In lower case, without folder and extension. A .NET member is as written: `[IO.File]::Delete`. */
  name: string;
  args: string[];
  cwd: string;
  /** It also runs, in another folder, if an earlier `cd` fails. */
  followsUncheckedCd: boolean;
  /** The files whose text it takes in, as far as its arguments tell. */
  reads: string[];
  effects: FileEffect[];
}

// The effects that programs, cmdlets and redirections have in common.

/** SCSI, IDE, virtio and Xen disks, NVMe, macOS' disks, SD cards and mapped volumes. */
const DISK = /^\/dev\/(?:[shv]d[a-z]|xvd|nvme|r?disk|mmcblk|mapper)/;

/** The same effect on several paths. */
export function effectOnEach(
  action: FileEffect["action"],
  paths: string[],
  details: Partial<FileEffect> = {},
): FileEffect[] {
  return paths.map((path) => ({ action, path, ...details }));
}

/** The effects of moving or copying. Only the disk can tell whether the target is a folder, so both cases are given. */
export function transferEffects(target: string, transfer: Transfer): FileEffect[] {
  const { sources, move } = transfer;
  const intoFolder = transfer.intoFolder || /[\\/]$/.test(target);
  const writes: FileEffect[] = [
    { action: "write", path: target, isTarget: true, transfer: { ...transfer, intoFolder } },
    ...effectOnEach("write", sources.map((source) => `${target}/${nameInTarget(source)}`), { isTarget: true }),
  ];
  if (!move) return writes;
  return [...effectOnEach("move", sources, { to: target, recursive: "known" }), ...writes];
}

/** The effects of a patch, or of a tool's edit, on one file. */
export function editEffects({ path, removed, movedFrom, meantAsNew }: PatchedFile): FileEffect[] {
  if (removed) return [{ action: "delete", path }];
  if (!movedFrom) return [{ action: "write", path, meantAsNew }];
  const transfer = { sources: [movedFrom], move: true, overwrites: true };
  return [{ action: "move", path: movedFrom, to: path }, { action: "write", path, isTarget: true, transfer }];
}

/** `folder/.` and `..` are ways to name all that is in a folder. */
function nameInTarget(source: string): string {
  const name = source.split(/[\\/]/).findLast(Boolean) ?? "";
  return name === "." || name === ".." ? STAR : name;
}

/** Whether a path is a disk or a partition. */
export function isDisk(path: string): boolean {
  return DISK.test(path);
}
