// A planned change to one file. Install plans all of them before it applies the first.
import { LocalizedError } from "../messages/localized_error.ts";
import { ifPresent, namesIn, statIfPresent } from "./look.ts";
import { basename } from "./paths.ts";
import { WINDOWS } from "./platform.ts";

/** What a file should be: this text, a copy of another file or, with neither, gone. */
export interface FileChange {
  path: string;
  text?: string;
  copyOf?: string;
  executable?: boolean;
  /** The folder that gets a copy of what stood there before. */
  backups?: string;
  /** Marks a generated file, which gets neither backup nor diff, with the path to name for it: its own or its folder. */
  shownAs?: string;
}

const OWNER_MAY_EXECUTE = 0o100;

/** Whether a change takes its file away. */
export function isRemoval(change: FileChange): boolean {
  return change.text === undefined && change.copyOf === undefined;
}

/** A file's text, BOM and all, or undefined if it is not there. Throws if writing that text back would alter it. */
export function currentText(path: string): string | undefined {
  const bytes = ifPresent(() => Deno.readFileSync(path));
  if (!bytes) return undefined;
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new LocalizedError((messages) => messages.files.leftAsNotUtf8(path));
  }
}

/** Whether a change would alter anything. */
export function isPending(change: FileChange): boolean {
  if (change.copyOf || currentText(change.path) !== change.text) return true;
  if (!change.executable || WINDOWS) return false;
  const mode = statIfPresent(change.path)?.mode ?? 0;
  return (mode & OWNER_MAY_EXECUTE) === 0;
}

/** The texts of a file's backups, newest first. */
export function backupsOf(path: string, folder: string): string[] {
  const names = namesIn(folder).filter((name) => name.startsWith(`${basename(path)}.`));
  return names.sort().reverse().map((name) => Deno.readTextFileSync(`${folder}/${name}`));
}
