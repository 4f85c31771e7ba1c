// Planned changes to files: install plans them all, and then applies them with `applyTogether`.
import { LocalizedError } from "../messages/mod.ts";
import { basename } from "./paths.ts";
import { WINDOWS } from "./platform.ts";
import { ifPresent, namesIn, statIfPresent } from "./reading.ts";

/** What a file should become: `text`, or a copy of the file `copyOf`. With neither, the file is removed. */
export interface FileChange {
  path: string;
  text?: string;
  copyOf?: string;
  executable?: boolean;
  /** The folder that gets a backup of the file's old content. */
  backups?: string;
  /** Set for a generated file, which gets no backup and no diff: the path to show the user, its own or its folder's. */
  shownAs?: string;
}

const OWNER_MAY_EXECUTE = 0o100;

export function isRemoval(change: FileChange): boolean {
  return change.text === undefined && change.copyOf === undefined;
}

/**
 * A file's text with its BOM, or undefined if it is missing. Throws if it is not UTF-8: writing it back would alter it.
 */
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

/** Plans the change that makes our block in a folder's `.gitignore` list exactly `names`. The user's own lines stay. */
export function gitIgnoreChanges(folder: string, names: string[]): FileChange[] {
  const path = `${folder}/.gitignore`;
  const hasBlock = ifPresent(() => Deno.readTextFileSync(path))?.includes(BLOCK_START);
  if (names.length === 0 && !hasBlock) return [];
  const usersText = currentText(path)?.replace(BLOCK, "") ?? "";
  if (names.length === 0) return [{ path, text: usersText || undefined }];

  // A `.gitignore` that holds only our block should not be committed either, so it lists itself.
  const patterns = [...usersText === "" ? [".gitignore"] : [], ...names].map((name) => `/${name}`);
  const lineEnd = usersText.includes("\r\n") ? "\r\n" : "\n";
  const byteOrderMark = usersText.startsWith("\uFEFF") ? "\uFEFF" : "";
  // The block comes first, so that the user's lines override it and need not end in a line feed.
  const block = [BLOCK_START, ...patterns, BLOCK_END, ""].join(lineEnd);
  return [{ path, text: byteOrderMark + block + usersText.slice(byteOrderMark.length) }];
}
