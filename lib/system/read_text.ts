import { LocalizedError } from "../messages/localized_error.ts";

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
