import { pathBelow } from "./paths.ts";
import { WINDOWS } from "./platform.ts";

/** The spelling of a resolved path that this platform's users and programs expect. */
export function nativePath(path: string): string {
  return WINDOWS ? path.replaceAll("/", "\\") : path;
}

/** A path as a message shows it: relative if it lies below `folder`. */
export function displayPath(folder: string, path: string): string {
  return pathBelow(folder, path) ?? nativePath(path);
}
