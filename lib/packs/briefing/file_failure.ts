import { LocalizedError } from "../../messages/localized_error.ts";
import { whyUnreadable } from "../../system/look.ts";

/** Why an item failed: a file or folder, and what is wrong with it. */
export function fileFailure(path: string, error: unknown): LocalizedError {
  return new LocalizedError((messages) => `${path}: ${whyUnreadable(error, messages)}`);
}
