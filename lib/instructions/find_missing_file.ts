// Where no file has the name, only the way in which a mention is written tells an import from prose.
import { hasGenericName, hasPlaceholder } from "./example_marks.ts";
import { guessPaths, type PathGuess } from "./guess_paths.ts";
import type { ImportTarget } from "./import_target.ts";
import { findDestination, type Importer, pathInVault } from "./importer.ts";
import { fillsLine, type Mention } from "./read_mentions.ts";

const RELATIVE_START = /^\.\.?\//;
const TEXT_EXTENSION = /\.(?:md|markdown|txt|json|ya?ml|toml)$/i;
const FOLDER_AND_EXTENSION = /\/.*\.[a-z]\w{0,4}$/i;

const PACKAGE_WITH_VERSION = /^[a-z\d-]+\/[\w.-]+@/;
/** Such as `auth/core.js`. It may as well be a file. */
const PACKAGE_WITH_DOT = /^[a-z\d-]+\/.*\.(?:[cm]?js|css|io)$/;

const UNESCAPED_BLANK = /(?<!\\) /;
/** Those of lists and quotes. */
const MARKERS_ALONE = /^[\s\d.)>*+-]*$/;
const CLOSING_QUOTE = /["'“”’»」]/;
/** A word in lower case with at least two more after it, as in `@claude please update notes.md`. */
const HANDLE_AND_SENTENCE = /^[a-z][a-z\d/-]*[,:]? \S+ /;

/** The file that a mention is meant to import, if it is not there. Throws if it cannot look. */
export function findMissingFile(importer: Importer, mention: Mention): ImportTarget | undefined {
  if (mention.lacksBlankBefore || mention.isInHtml) return undefined;

  const written = writtenPath(importer, mention);
  if (!written || isExample(mention, written) || isPackage(importer, mention, written)) return undefined;

  const [start] = importer.starts;
  const path = pathInVault(importer, start, written);
  if (!path || findDestination(importer, start, written)) return undefined;
  return { written, path, exists: false };
}

/** The path in a mention, if it looks like that of a file. */
function writtenPath(importer: Importer, mention: Mention): string | undefined {
  const guess = guessPaths(mention.after).find(({ lacksExtension }) => !lacksExtension);
  const hasBlanks = guess !== undefined && UNESCAPED_BLANK.test(guess.written);
  if (hasBlanks && looksLikeFile(guess.path) && isOnePath(importer, mention, guess)) return guess.path;

  const candidates = [mention.clientPath, hasBlanks ? undefined : guess?.path];
  return candidates.find((path) => path !== undefined && looksLikeFile(path))?.replaceAll("%20", " ");
}

/** `@team`, `@scope/package` and `@example.org` do not. */
function looksLikeFile(path: string): boolean {
  return RELATIVE_START.test(path) || TEXT_EXTENSION.test(path) || FOLDER_AND_EXTENSION.test(path);
}

/** Whether several words are a path with blanks, and not a sentence that ends in the name of a file. */
function isOnePath(importer: Importer, mention: Mention, { written, path, isEnclosed }: PathGuess): boolean {
  if (isEnclosed) return !CLOSING_QUOTE.test(written);
  if (HANDLE_AND_SENTENCE.test(written)) return false;
  const fillsLineOrItem = MARKERS_ALONE.test(mention.before) && mention.after.trim() === written;
  return fillsLineOrItem || startsInFolder(importer, path);
}

/** A generic name is an example in a sentence, and an import on a line of its own. */
function isExample(mention: Mention, path: string): boolean {
  // The path has lost the bracket of `@<file.md>`.
  if (hasPlaceholder(path) || hasPlaceholder(mention.after.charAt(0))) return true;
  return hasGenericName(path) && !fillsLine(mention, path);
}

function isPackage(importer: Importer, mention: Mention, path: string): boolean {
  if (startsInFolder(importer, path)) return false;
  return PACKAGE_WITH_VERSION.test(path) || (PACKAGE_WITH_DOT.test(path) && !fillsLine(mention, path));
}

/** Whether the first name of a path is a folder that exists. */
function startsInFolder(importer: Importer, path: string): boolean {
  if (RELATIVE_START.test(path)) return true;
  const [first, ...below] = path.split("/");
  return below.length > 0 && findDestination(importer, importer.starts[0], first)?.isFolder === true;
}
