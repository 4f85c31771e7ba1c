// Pi's extension runs this under Node, so neither it nor the files that it imports from may use `Deno` when they load.
// That is why it is not in find_root.ts.

import { resolvePath } from "../system/mod.ts";
import { escapePattern } from "../text/mod.ts";
import { WORKTREES_FOLDER } from "./own_paths.ts";

const THROUGH_WORKTREE = new RegExp(`/${escapePattern(WORKTREES_FOLDER)}/[^/]+`, "i");

/** For a path in a worktree, the same place in the main checkout. Any other path is only normalised. */
export function placeInMainCheckout(path: string): string {
  return resolvePath("/", path).replace(THROUGH_WORKTREE, "");
}
