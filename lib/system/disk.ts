// The disk as code sees it that a simulation has to be able to run. The real one is `Deno` itself.
import { ifPresent } from "./reading.ts";

/** The calls by which the history and the writer reach files. */
export type Disk = Pick<
  typeof Deno,
  | "chmodSync"
  | "lstatSync"
  | "mkdirSync"
  | "openSync"
  | "readDirSync"
  | "readFileSync"
  | "readLinkSync"
  | "realPathSync"
  | "removeSync"
  | "renameSync"
  | "statSync"
  | "symlinkSync"
  | "utimeSync"
>;

/** A large file is read, stored and written in pieces of this size, so that it never has to fit into memory. */
export const PIECE_BYTES = 4 * 1024 * 1024;

/** What is at a path, without following a link. Throws if that cannot be told. */
export function entryAt(disk: Disk, path: string): Deno.FileInfo | undefined {
  return ifPresent(() => disk.lstatSync(path));
}

/** The names in a folder, as the disk spells them; none if it is not there. */
export function namesOn(disk: Disk, folder: string): string[] {
  return ifPresent(() => Array.from(disk.readDirSync(folder), (entry) => entry.name)) ?? [];
}

/** A file's bytes in full pieces, but for the last. Each piece is valid only until the next is asked for. */
export function* piecesOfFile(disk: Disk, path: string): Generator<Uint8Array> {
  const file = disk.openSync(path);
  try {
    const buffer = new Uint8Array(PIECE_BYTES);
    for (let piece = readInto(file, buffer); piece.length > 0; piece = readInto(file, buffer)) yield piece;
  } finally {
    file.close();
  }
}

/** Reads until the buffer is full or the file ends, and gives the part that was filled. */
export function readInto(file: Deno.FsFile, buffer: Uint8Array): Uint8Array {
  let filled = 0;
  while (filled < buffer.length) {
    const count = file.readSync(buffer.subarray(filled));
    if (!count) break;
    filled += count;
  }
  return buffer.subarray(0, filled);
}

/** Opens a file, made if need be, once no other process holds it. The holder may remove it before it closes it. */
export function openLocked(disk: Disk, path: string): Deno.FsFile {
  for (;;) {
    const file = disk.openSync(path, { read: true, write: true, create: true, mode: 0o600 });
    file.lockSync(true);
    // The process that held the lock has removed the file, and a third may have made it anew.
    if (ifPresent(() => disk.statSync(path))?.ino === file.statSync().ino) return file;
    file.close();
  }
}

/** Whether two arrays hold the same bytes. */
export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}
