// The only module that imports picomatch.
// @ts-types="@types/picomatch"
import picomatch from "picomatch/posix.js";
import { cleanFolder, pathKey, within } from "./paths.ts";

/** Makes a test of vault paths against globs, ignoring case. A pattern that names a folder takes all below it. */
export function matchGlobs(patterns: readonly string[]): (path: string) => boolean {
  const cleaned = patterns.map(cleanFolder);
  const literal = within(cleaned);
  const globs = cleaned.filter((pattern) => /[*?[{]/.test(pattern)).map(pathKey);
  if (globs.length === 0) return literal;
  let matches: ((text: string) => boolean) | undefined;
  return (path) => {
    const test = matches ??= globMatcher(globs, { dot: true });
    const names = pathKey(path).split("/");
    return literal(path) || names.some((_, index) => test(names.slice(0, index + 1).join("/")));
  };
}

/** Makes a test of whole strings against globs. Parentheses are text, as they are in the names of notes. */
function globMatcher(globs: string[], { dot = false } = {}): (text: string) => boolean {
  const matches = picomatch(globs.map((glob) => glob.replace(/(?<!\\)[()|]/g, "\\$&")), { dot, nonegate: true });
  return (text) => matches(text);
}
