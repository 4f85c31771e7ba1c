// It needs nothing of Deno's, since Pi's extension runs it under Node.
import { resolvePath } from "../system/paths.ts";
import { escapePattern } from "../text/escape_pattern.ts";
import { WORKTREES_FOLDER } from "./own_paths.ts";

const THROUGH_WORKTREE = new RegExp(`/${escapePattern(WORKTREES_FOLDER)}/[^/]+`, "i");

/** For a path in a worktree, the same place in its main checkout. Any other path is given as it is. */
export function placeInMainCheckout(path: string): string {
  return resolvePath("/", path).replace(THROUGH_WORKTREE, "");
}
