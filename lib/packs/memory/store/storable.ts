import { redact } from "../../../text/redact.ts";

const MAX_TEXT = 1_000_000;

/** Text as it may be stored: without secrets and private parts, and of a bounded length. */
export function storable(text: string): string {
  const clean = redact(text).replaceAll("\0", "").trim();
  return clean.length > MAX_TEXT ? `${clean.slice(0, MAX_TEXT)} […]` : clean;
}
