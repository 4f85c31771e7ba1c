/** Larger files are named as unreadable. The largest notes that people have, drawings, reach a few megabytes. */
const MAX_CHARACTERS = 16_000_000;

/** A file or folder that could not be read, and why. */
export interface Unreadable {
  path: string;
  reason: string;
}

/** Reads a UTF-8 file without its BOM. Throws if it is too large, or no text. */
export function readText(path: string): string {
  const text = Deno.readTextFileSync(path);
  if (text.length > MAX_CHARACTERS) throw new Error(`longer than ${MAX_CHARACTERS / 1e6} million characters`);
  if (text.includes("\0")) throw new Error("not UTF-8 text; save it as UTF-8");
  return text.charCodeAt(0) === 0xFEFF ? text.slice(1) : text;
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

/** The names in a folder; none if it is not there. */
export function namesIn(folder: string): string[] {
  return ifPresent(() => [...Deno.readDirSync(folder)].map(({ name }) => name)) ?? [];
}
