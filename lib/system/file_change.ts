// A planned change to one file. Install plans all of them before it applies the first.
import { LocalizedError } from "../messages/mod.ts";
import { basename } from "./paths.ts";
import { WINDOWS } from "./platform.ts";
import { ifPresent, namesIn, statIfPresent } from "./reading.ts";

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

const BLOCK_START = "# Written by vault-hooks install: these hold paths of this machine.";
const BLOCK_END = "# End of vault-hooks.";
const BLOCK = new RegExp(`${BLOCK_START}[^]*?${BLOCK_END}\\r?\\n?`);

/** The change, if any, that has git ignore just these names of a folder on our account. The user's own lines stay. */
export function gitIgnoreChanges(folder: string, names: string[]): FileChange[] {
  const path = `${folder}/.gitignore`;
  const hasBlock = ifPresent(() => Deno.readTextFileSync(path))?.includes(BLOCK_START);
  if (names.length === 0 && !hasBlock) return [];
  const usersText = currentText(path)?.replace(BLOCK, "") ?? "";
  if (names.length === 0) return [{ path, text: usersText || undefined }];

  // A file that is all ours is nothing to commit either.
  const patterns = [...usersText === "" ? [".gitignore"] : [], ...names].map((name) => `/${name}`);
  const lineEnd = usersText.includes("\r\n") ? "\r\n" : "\n";
  const byteOrderMark = usersText.startsWith("\uFEFF") ? "\uFEFF" : "";
  // The block comes first, so that the user's lines win, and need no last line feed.
  const block = [BLOCK_START, ...patterns, BLOCK_END, ""].join(lineEnd);
  return [{ path, text: byteOrderMark + block + usersText.slice(byteOrderMark.length) }];
}
