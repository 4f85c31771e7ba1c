import { en, type Messages } from "./en/mod.ts";

/** A sentence that is yet to be put into a language, for code that does not know the vault's. */
type Wording = (messages: Messages) => string;

/** A failure that the catalogue has words for. Its `message` is the English one. */
export class LocalizedError extends Error {
  constructor(readonly wording: Wording) {
    super(wording(en));
  }
}

/** What to tell a person of anything thrown. The system's own errors are in the system's words. */
export function reasonOf(error: unknown, messages: Messages = en): string {
  if (error instanceof LocalizedError) return error.wording(messages);
  return error instanceof Error ? error.message : String(error);
}
