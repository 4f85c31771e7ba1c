// Works out which file the writer meant by an `@path` that the client does not load. Either the file exists and the
// import is written wrongly (`findIntendedFile`), or the file is missing (`findMissingFile`).
import { basename, relative } from "../system/mod.ts";
import { isNote } from "../vault/mod.ts";
import { endsInPointer, hasGenericName, hasPlaceholder } from "./examples.ts";
import { fillsLine, hasAllowedStart, hasMarkup, type ImportSyntax, type Mention } from "./import_syntax.ts";
import {
  type Destination,
  findDestination,
  findFile,
  type Importer,
  type ImportFault,
  type ImportTarget,
  pathInVault,
} from "./importer.ts";

const OPENING_MARK = /["'„“‘«「（([]/;
const BARE_BLANK = /(?<!\\) |%20/;
const BACKSLASH = /\\(?! )/;

/** The existing file that the writer meant, and why the client misses it. Throws if a folder cannot be read. */
export function findIntendedFile(importer: Importer, mention: Mention): ImportTarget | undefined {
  const { syntax, starts } = importer;
  for (const guess of guessPaths(mention.after)) {
    if (isTagOrHandle(mention, guess)) continue;

    const nearby = findNearby(importer, guess);
    const found = nearby ?? findFromRoot(importer, guess);
    if (!found || found.path === importer.path) continue;
    // `@claude` does not mean CLAUDE.md.
    if (isBareName(guess) && basename(found.path).normalize() !== guess.path.normalize()) continue;

    const path = relative(`/${starts[0]}`, `/${found.path}`);
    const fault = faultOfFile(syntax, path) ?? faultOfText(syntax, mention, guess) ??
      faultOfPath(syntax, guess, nearby);
    const notLoaded = { fault, correctPath: syntax.spell(path) };
    return { written: guess.written, path: found.path, exists: true, notLoaded };
  }
  return undefined;
}

/** A name without folder, extension, quotes or brackets. */
function isBareName({ lacksExtension, path, isEnclosed }: PathGuess): boolean {
  return lacksExtension && !path.includes("/") && !isEnclosed;
}

/**
 * In a sentence, `@Home` is a tag and `@Anna` a person, even if notes have those names. But "see @README" means a file.
 */
function isTagOrHandle(mention: Mention, guess: PathGuess): boolean {
  return isBareName(guess) && !fillsLine(mention, guess.written) && !endsInPointer(mention.before);
}

/** Looks for the file from the folders at which the importer's paths may start. */
function findNearby(importer: Importer, guess: PathGuess): Destination | undefined {
  for (const start of importer.starts) {
    const found = findFile(importer, start, guess.path);
    if (found) return found;
  }
  return undefined;
}

/** Looks for a note from the vault's root, where people start a path out of habit from Obsidian. */
function findFromRoot(importer: Importer, { path, lacksExtension }: PathGuess): Destination | undefined {
  if (!isNote(path) || (lacksExtension && !path.includes("/"))) return undefined;
  return findFile(importer, "", path.replace(/^\//, ""));
}

/** Faults of the file's type or name. Writing the import differently would not mend these. */
function faultOfFile(syntax: ImportSyntax, path: string): ImportFault | undefined {
  if (!syntax.loadsType(path)) return "type";
  return path.includes("#") || (syntax.readsMarkdown && hasMarkup(path)) ? "name" : undefined;
}

/** Faults in how the import is written, such as a missing extension or an unescaped space. */
function faultOfText(syntax: ImportSyntax, mention: Mention, guess: PathGuess): ImportFault | undefined {
  const { written } = guess;
  if (mention.isInHtml && syntax.readsMarkdown) return "html";
  if (mention.lacksBlankBefore) return OPENING_MARK.test(mention.before.slice(-1)) ? "enclosed" : "glued";
  if (guess.lacksExtension) return "extension";

  const isWellQuoted = guess.isEnclosed && mention.clientPath === guess.path;
  if (isWellQuoted) return undefined;
  if (guess.isEnclosed) return "enclosed";
  if (BARE_BLANK.test(written) || (!syntax.readsMarkdown && written.includes(" "))) return "blank";
  return BACKSLASH.test(written) ? "backslash" : undefined;
}

/** The remaining faults, such as a wrong starting folder or letter case. */
function faultOfPath(syntax: ImportSyntax, guess: PathGuess, nearby: Destination | undefined): ImportFault {
  if (!nearby) return "start";
  if (!nearby.opensAsWritten) return "spelling";
  return syntax.readsMarkdown && !hasAllowedStart(guess.path) ? "firstCharacter" : "trailing";
}

const RELATIVE_START = /^\.\.?\//;
const TEXT_EXTENSION = /\.(?:md|markdown|txt|json|ya?ml|toml)$/i;
const FOLDER_AND_EXTENSION = /\/.*\.[a-z]\w{0,4}$/i;

const PACKAGE_WITH_VERSION = /^[a-z\d-]+\/[\w.-]+@/;
/** A package such as `auth/core.js`, which could just as well be a file. */
const PACKAGE_WITH_DOT = /^[a-z\d-]+\/.*\.(?:[cm]?js|css|io)$/;

const UNESCAPED_BLANK = /(?<!\\) /;
/** Nothing but list and blockquote markers, such as `- `, `1. ` or `> `. */
const ONLY_LIST_OR_QUOTE_MARKERS = /^[\s\d.)>*+-]*$/;
const CLOSING_QUOTE = /["'“”’»」]/;
/** A word in lower case with at least two more after it, as in `@claude please update notes.md`. */
const HANDLE_AND_SENTENCE = /^[a-z][a-z\d/-]*[,:]? \S+ /;

/**
 * The missing file that a mention is meant to import. With no file to go by, only the way the mention is written tells
 * an import from prose. Throws if a folder cannot be read.
 */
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
  if (hasBlanks && looksLikeFile(guess.path) && isPathWithBlanks(importer, mention, guess)) return guess.path;

  const candidates = [mention.clientPath, hasBlanks ? undefined : guess?.path];
  return candidates.find((path) => path !== undefined && looksLikeFile(path))?.replaceAll("%20", " ");
}

/** True for `./x`, `a.md` and `src/a.py`. False for `team`, `scope/package` and `example.org`. */
function looksLikeFile(path: string): boolean {
  return RELATIVE_START.test(path) || TEXT_EXTENSION.test(path) || FOLDER_AND_EXTENSION.test(path);
}

/** Whether several words are one path with spaces, and not a sentence that ends in a file name. */
function isPathWithBlanks(importer: Importer, mention: Mention, { written, path, isEnclosed }: PathGuess): boolean {
  if (isEnclosed) return !CLOSING_QUOTE.test(written);
  if (HANDLE_AND_SENTENCE.test(written)) return false;
  const fillsLineOrItem = ONLY_LIST_OR_QUOTE_MARKERS.test(mention.before) && mention.after.trim() === written;
  return fillsLineOrItem || startsInFolder(importer, path);
}

/**
 * Whether the path is made up. A generic name such as `@file.md` is an example in a sentence, but an import on its own
 * line.
 */
function isExample(mention: Mention, path: string): boolean {
  // Test the first character too, since `path` has lost the `<` of `@<file.md>`.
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

/** A path that the text after an `@` may mean. */
interface PathGuess {
  /** The guess as it is written in the text. */
  written: string;
  path: string;
  lacksExtension: boolean;
  /** The path is in quotes or brackets. */
  isEnclosed: boolean;
}

/** Quotes and brackets between the `@` and the path. */
const OPENERS = /^["'„“‘«「<[]+/;
/** An extension at the end of a name. That excludes the `.md` of `a.md.bak` and the `.2` of `v1.2/a.md`. */
const EXTENSION = /\.[a-z\d]{1,8}(?![a-z\d/]|\.[a-z\d])/gi;
/** The last letter or digit of a name without extension. A `_`, `-`, slash or extension would continue the name. */
const END_OF_WORD = /[\p{L}\p{M}\p{N}](?![\p{L}\p{M}\p{N}_/\\-]|\.[a-z\d])/giu;

/**
 * The most guesses with an extension, and the most without. A path has few spaces, so longer guesses would be prose.
 */
const MAX_GUESSES = 6;

/** What a person may have meant by the text after an `@`, the likeliest first. */
export function guessPaths(afterAtSign: string): PathGuess[] {
  const text = afterAtSign.replace(OPENERS, "");
  const isEnclosed = text !== afterAtSign;

  const guesses: PathGuess[] = [];
  for (const written of prefixesEndingIn(EXTENSION, text)) {
    guesses.push({ written, path: plainPath(written), lacksExtension: false, isEnclosed });
  }
  // `@my rules` more likely means `my rules.md` than `my.md`.
  for (const written of prefixesEndingIn(END_OF_WORD, text).reverse()) {
    guesses.push({ written, path: `${plainPath(written)}.md`, lacksExtension: true, isEnclosed });
  }
  return guesses;
}

/** The prefixes of a text that end in a match of `ending`, shortest first. */
function prefixesEndingIn(ending: RegExp, text: string): string[] {
  return [...text.matchAll(ending)].slice(0, MAX_GUESSES).map((match) => text.slice(0, match.index + match[0].length));
}

/** Undoes Markdown and URL escapes, and turns Windows' backslashes into slashes. */
function plainPath(written: string): string {
  return written.replace(/\\([ _#])/g, "$1").replaceAll("%20", " ").replaceAll("\\", "/");
}
