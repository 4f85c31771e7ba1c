import type { Messages } from "../../messages/en.ts";
import { LocalizedError } from "../../messages/localized_error.ts";
import type { Unreadable } from "../../system/look.ts";
import type { Move } from "../../vault/vault_path.ts";

/** A note or canvas that gets a new text. */
export interface Rewrite {
  /** After the move. */
  path: string;
  before: string;
  after: string;
  /** How many of its links change. */
  links: number;
}

/** A line that names an old path, and is left as it is. */
export interface Mention {
  /** After the move. */
  file: string;
  line: number;
}

/** All that a move is going to do. */
export interface MovePlan {
  /** The files and folders to rename on disk. A repair has none. */
  renames: Move[];
  /** Each file that changes its place, or the heading that changes its name. */
  moved: Move[];
  rewrites: Rewrite[];
  mentions: Mention[];
  /** What could not be searched for links. */
  unreadable: Unreadable[];
  /** Those of `moved` whose links must not be repaired twice. */
  withNamesakes?: Move[];
}

/** Why a move is not made. */
export function refusal(wording: (say: Messages["move"], messages: Messages) => string): LocalizedError {
  return new LocalizedError((messages) => wording(messages.move, messages));
}
