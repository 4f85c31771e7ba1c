// "Could not look" is never "nothing there". A caller that can go on without the answer uses `tryTo`, and gets three
// results. One that cannot uses `ifPresent` or its kin, which throw for the third.
import { LocalizedError, type Messages, reasonOf } from "../messages/mod.ts";
import { basename, resolvePath } from "./paths.ts";
import { WINDOWS } from "./platform.ts";

/** What came of reading something. An empty file is found, with an empty value. */
export type Tried<T> =
  | { kind: "found"; value: T }
  | { kind: "absent" }
  | { kind: "unreadable"; error: unknown };

/** A file or folder that could not be read. */
export interface Unreadable {
  path: string;
  error: unknown;
}

/** Runs `read`, and tells what is not there from what cannot be read. */
export function tryTo<T>(read: () => T): Tried<T> {
  try {
    return { kind: "found", value: read() };
  } catch (error) {
    return meansAbsent(error) ? { kind: "absent" } : { kind: "unreadable", error };
  }
}

/** The value that was found, or undefined if there is none. Throws if it could not be read. */
export function valueIfPresent<T>(result: Tried<T>): T | undefined {
  if (result.kind === "unreadable") throw result.error;
  return result.kind === "found" ? result.value : undefined;
}

/** The result of `read`, or undefined if the file that it needs is not there. Other failures are thrown. */
export function ifPresent<T>(read: () => T): T | undefined {
  return valueIfPresent(tryTo(read));
}

/** What is at `path`, behind any symbolic link, or undefined if there is nothing. Throws if that cannot be told. */
export function statIfPresent(path: string): Deno.FileInfo | undefined {
  return ifPresent(() => Deno.statSync(path));
}

/** Whether there is a file or folder at `path`. Throws if that cannot be told. */
export function exists(path: string): boolean {
  return statIfPresent(path) !== undefined;
}

/** The names in a folder; none if it is not there. Throws if it cannot be read. */
export function namesIn(folder: string): string[] {
  return ifPresent(() => Array.from(Deno.readDirSync(folder), (entry) => entry.name)) ?? [];
}

/** Why a file could not be read, for a message that names the file itself. */
export function whyUnreadable(error: unknown, messages: Messages): string {
  if (error instanceof Error && error.name === "NotCapable") return messages.files.outsideGrant;
  if (error instanceof Error && error.name === "PermissionDenied") return messages.files.permissionDenied;
  return reasonOf(error, messages).replace(/ \(os error.*/s, "");
}

/** Unreadable files as messages and JSON output give them. */
export function withReasons(unreadable: Unreadable[], messages: Messages): { path: string; reason: string }[] {
  return unreadable.map(({ path, error }) => ({ path, reason: whyUnreadable(error, messages) }));
}

/** Windows' ERROR_INVALID_NAME, as for a `?` or `*`. Deno has no class for it. */
const INVALID_ON_WINDOWS = "(os error 123)";

function meansAbsent(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  if (error.name === "NotFound" || error.name === "NotADirectory") return true;
  // No file has a name that the system cannot hold.
  return error.message.startsWith("File name too long") || (WINDOWS && error.message.includes(INVALID_ON_WINDOWS));
}

/** Whether a path is a folder. What is there but may not be looked at, as the agents' settings, counts as a file. */
export function isFolderAt(root: string, path: string): boolean {
  const info = tryTo(() => Deno.statSync(`${root}/${path}`));
  return info.kind === "found" && info.value.isDirectory;
}

/** The largest notes that people have, drawings, reach a few megabytes. */
const MAX_CHARACTERS = 16_000_000;
const BYTE_ORDER_MARK = 0xFEFF;

/** Reads a UTF-8 file without its byte order mark. Throws if it is too large, or no text. */
export function readText(path: string): string {
  const text = Deno.readTextFileSync(path);
  if (text.length > MAX_CHARACTERS) {
    throw new LocalizedError((messages) => messages.files.tooLong(MAX_CHARACTERS / 1e6));
  }
  if (text.includes("\0")) throw new LocalizedError((messages) => messages.files.notUtf8);
  return text.charCodeAt(0) === BYTE_ORDER_MARK ? text.slice(1) : text;
}

/** A path with its symbolic links resolved, as far as it can be followed. The rest stays as it is spelled. */
export function realPath(path: string): string {
  const real = tryTo(() => Deno.realPathSync(path));
  if (real.kind === "found") return resolvePath(path, real.value);

  const parent = resolvePath(path, "..");
  const isRoot = parent === path || path.endsWith("/");
  return isRoot ? path : resolvePath(realPath(parent), basename(path));
}
