/** Larger files are named as unreadable. The largest notes that people have, drawings, reach a few megabytes. */
export const MAX_FILE_BYTES = 16 * 1024 * 1024;

/** A file or folder that could not be read, and why. */
export interface Unreadable {
  path: string;
  reason: string;
}

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Reads a UTF-8 file without its BOM. Throws if it is too large or not UTF-8. */
export function readText(path: string): string {
  const bytes = readBounded(path);
  try {
    return utf8.decode(bytes);
  } catch {
    throw new Error("not UTF-8 text; save it as UTF-8");
  }
}

let buffer: Uint8Array | undefined;

/** One buffer serves all reads: that bounds memory without the cost of a `stat` for each note. */
function readBounded(path: string): Uint8Array {
  buffer ??= new Uint8Array(MAX_FILE_BYTES + 1);
  const file = Deno.openSync(path);
  try {
    let length = 0;
    for (let count; (count = file.readSync(buffer.subarray(length)));) length += count;
    if (length > MAX_FILE_BYTES) throw new Error(`larger than ${MAX_FILE_BYTES / 1024 / 1024} MB`);
    return buffer.subarray(0, length);
  } finally {
    file.close();
  }
}

/** The result of `read`, or undefined if the file that it needs is not there. Other failures are thrown. */
export function ifPresent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Error && (error.name === "NotFound" || error.name === "NotADirectory")) return undefined;
    throw error;
  }
}

/** What is at `path`, or undefined if there is nothing or the sandbox does not let us look. */
export function statOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch {
    return undefined;
  }
}

/** The message of anything thrown. */
export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
