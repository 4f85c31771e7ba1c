// The only module that imports picomatch.
// @ts-types="@types/picomatch"
import picomatch from "picomatch/posix.js";
import { cleanFolder, pathKey, within } from "./paths.ts";

const GLOB_SYNTAX = /[*?[{]/;
/** picomatch reads these as in a regular expression. In the names of notes they are text. */
const GROUP_SYNTAX = /(?<!\\)[()|]/g;

/**
 * Makes a test of relative paths against globs, ignoring case. A pattern for a folder also matches everything in it.
 */
export function matchGlobs(patterns: readonly string[]): (path: string) => boolean {
  const cleaned = patterns.map(cleanFolder);
  const matchesLiterally = within(cleaned);
  const globs = cleaned.filter((pattern) => GLOB_SYNTAX.test(pattern));
  if (globs.length === 0) return matchesLiterally;

  // Compiled on first use, since many tests are never called.
  let matchesGlob: ((path: string) => boolean) | undefined;
  return (path) => {
    if (matchesLiterally(path)) return true;
    matchesGlob ??= compile(globs);
    return pathAndFolders(pathKey(path)).some(matchesGlob);
  };
}

function compile(globs: string[]): (path: string) => boolean {
  const escaped = globs.map((glob) => pathKey(glob).replace(GROUP_SYNTAX, "\\$&"));
  const matches = picomatch(escaped, { dot: true, nonegate: true });
  return (path) => matches(path);
}

/** For `a/b/c`: `a`, `a/b` and `a/b/c`. */
function pathAndFolders(path: string): string[] {
  const names = path.split("/");
  return names.map((_, index) => names.slice(0, index + 1).join("/"));
}
