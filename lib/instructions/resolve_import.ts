import { basename, pathBelow, relative, resolvePath } from "../system/paths.ts";
import { isNote } from "../vault/vault_path.ts";
import { guessPaths, type PathGuess } from "./guess_paths.ts";
import { hasAllowedStart, type ImportSyntax } from "./import_syntax.ts";
import { isFolderAt, opensAsSpelled, type PathFinder } from "./path_finder.ts";
import { hasMarkup, type Mention } from "./read_mentions.ts";

/** Why the client does not load a file that is there. */
type ImportFault =
  | "html"
  | "glued"
  | "enclosed"
  | "extension"
  | "blank"
  | "backslash"
  | "start"
  | "spelling"
  | "firstCharacter"
  | "trailing"
  | "name"
  | "type"
  | "folder";

/** An `@path` in an instruction file. */
export interface Import {
  from: string;
  line: number;
  written: string;
  /** The vault path that it means. */
  path: string;
  exists: boolean;
  /** Why the client does not load it though it exists, and how it has to be written. */
  slip?: { fault: ImportFault; mended: string };
}

/** A file whose imports are resolved. */
export interface Importer {
  root: string;
  find: PathFinder;
  path: string;
  syntax: ImportSyntax;
  /** The vault's folders at which its paths may start. The client starts at the first. */
  starts: string[];
}

type Target = Omit<Import, "from" | "line">;

/** The home folder, a wildcard, or a placeholder as in `@$ARGUMENTS` and `@<file>`. */
const NO_FIXED_PATH = /^~|[$<{[*]/;
const RELATIVE_START = /^\.\.?\//;
const TEXT_EXTENSION = /\.(?:md|markdown|txt|json|ya?ml|toml)$/i;
const FOLDER_AND_EXTENSION = /\/.*\.[a-z]\w{0,4}$/i;

const OPENING_MARK = /["'„“‘«「（([]/;
const BARE_BLANK = /(?<!\\) |%20/;
const BACKSLASH = /\\(?! )/;

/** The import that a mention is meant as, unless it is prose or leaves the vault. Throws if it cannot look. */
export function resolveImport(importer: Importer, mention: Mention): Import | undefined {
  const target = takenFile(importer, mention) ?? meantFile(importer, mention) ?? takenFolder(importer, mention) ??
    missingFile(importer, mention);
  return target && { from: importer.path, line: mention.line, ...target };
}

/** The file that the client finds. */
function takenFile(importer: Importer, { taken }: Mention): Target | undefined {
  if (!taken) return undefined;
  for (const start of importer.starts) {
    const found = findFile(importer, start, taken);
    if (!found?.opensAsWritten) continue;

    const target = { written: taken, path: found.path, exists: true };
    return importer.syntax.loadsType(found.path) ? target : { ...target, slip: { fault: "type", mended: taken } };
  }
  return undefined;
}

/** The file that a person finds, where the client finds none. */
function meantFile(importer: Importer, mention: Mention): Target | undefined {
  const { syntax, starts } = importer;
  for (const guess of guessPaths(mention.rest)) {
    const near = starts.map((start) => findFile(importer, start, guess.path)).find(Boolean);
    const found = near ?? findFromRoot(importer, guess);
    if (!found) continue;

    // `@claude` and `(@anna)` address somebody, whatever notes there are.
    const isMereName = guess.lacksExtension && !guess.path.includes("/") && !guess.isEnclosed;
    const isSameName = basename(found.path).normalize() === guess.path.normalize();
    if (found.path === importer.path || (isMereName && (!isSameName || mention.gluedTo))) continue;

    const path = relative(`/${starts[0]}`, `/${found.path}`);
    const fault = faultOfFile(syntax, path) ?? faultOfText(syntax, mention, guess) ?? faultOfPath(syntax, guess, near);
    return { written: guess.written, path: found.path, exists: true, slip: { fault, mended: syntax.spell(path) } };
  }
  return undefined;
}

/** What no way of writing the import would mend. */
function faultOfFile(syntax: ImportSyntax, path: string): ImportFault | undefined {
  if (!syntax.loadsType(path)) return "type";
  return path.includes("#") || (syntax.readsMarkdown && hasMarkup(path)) ? "name" : undefined;
}

function faultOfText(syntax: ImportSyntax, mention: Mention, guess: PathGuess): ImportFault | undefined {
  const { written } = guess;
  if (mention.isInHtml && syntax.readsMarkdown) return "html";
  if (mention.gluedTo) return OPENING_MARK.test(mention.gluedTo) ? "enclosed" : "glued";
  if (guess.lacksExtension) return "extension";

  const isWellQuoted = guess.isEnclosed && mention.taken === guess.path;
  if (isWellQuoted) return undefined;
  if (guess.isEnclosed) return "enclosed";
  if (BARE_BLANK.test(written) || (!syntax.readsMarkdown && written.includes(" "))) return "blank";
  return BACKSLASH.test(written) ? "backslash" : undefined;
}

function faultOfPath(syntax: ImportSyntax, guess: PathGuess, near: FoundFile | undefined): ImportFault {
  if (!near) return "start";
  if (!near.opensAsWritten) return "spelling";
  return syntax.readsMarkdown && !hasAllowedStart(guess.path) ? "firstCharacter" : "trailing";
}

/** Without a slash, `@templates` is as likely a word. */
function takenFolder(importer: Importer, { taken }: Mention): Target | undefined {
  if (!taken?.includes("/") || !importer.syntax.readsMarkdown) return undefined;
  const wanted = inVault(importer, importer.starts[0], taken);
  const path = wanted && importer.find(wanted);
  if (!path || !isFolderAt(importer.root, path)) return undefined;
  return { written: taken, path, exists: true, slip: { fault: "folder", mended: taken } };
}

function missingFile(importer: Importer, { rest, taken, gluedTo, isInHtml }: Mention): Target | undefined {
  if (gluedTo || isInHtml) return undefined;
  const guess = guessPaths(rest).find(({ written, lacksExtension }) => !lacksExtension && !BARE_BLANK.test(written));
  const written = [taken, guess?.path].find((name) => name !== undefined && looksLikeFile(name));
  if (!written || NO_FIXED_PATH.test(written) || NO_FIXED_PATH.test(rest.charAt(0))) return undefined;

  const path = inVault(importer, importer.starts[0], written);
  return path && !importer.find(path) ? { written, path, exists: false } : undefined;
}

/** Where no file has the name, only these are imports: `@team`, `@scope/package` and `@example.org` are prose. */
function looksLikeFile(written: string): boolean {
  return RELATIVE_START.test(written) || TEXT_EXTENSION.test(written) || FOLDER_AND_EXTENSION.test(written);
}

interface FoundFile {
  /** As it is spelled on disk. */
  path: string;
  opensAsWritten: boolean;
}

function findFile(importer: Importer, start: string, written: string): FoundFile | undefined {
  const wanted = inVault(importer, start, written);
  const path = wanted && importer.find(wanted);
  if (!wanted || !path || isFolderAt(importer.root, path)) return undefined;
  // A symbolic link to nothing opens in no spelling.
  return { path, opensAsWritten: wanted === path || opensAsSpelled(importer.root, wanted) };
}

/** People start a note's path at the vault's root, as they do in Obsidian. */
function findFromRoot(importer: Importer, { path, lacksExtension }: PathGuess): FoundFile | undefined {
  if (!isNote(path) || (lacksExtension && !path.includes("/"))) return undefined;
  return findFile(importer, "", path.replace(/^\//, ""));
}

function inVault({ root }: Importer, start: string, written: string): string | undefined {
  return pathBelow(root, resolvePath(`${root}/${start}`, written));
}
