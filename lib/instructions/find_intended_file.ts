import { basename, relative } from "../system/paths.ts";
import { isNote } from "../vault/vault_path.ts";
import { endsInPointer } from "./example_marks.ts";
import { guessPaths, type PathGuess } from "./guess_paths.ts";
import { hasAllowedStart, type ImportSyntax } from "./import_syntax.ts";
import type { ImportFault, ImportTarget } from "./import_target.ts";
import { type Destination, findFile, type Importer } from "./importer.ts";
import { fillsLine, hasMarkup, type Mention } from "./read_mentions.ts";

const OPENING_MARK = /["'„“‘«「（([]/;
const BARE_BLANK = /(?<!\\) |%20/;
const BACKSLASH = /\\(?! )/;

/** The file that a person finds where the client finds none, with the reason. Throws if it cannot look. */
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

/** In a sentence, `@Home` is a tag and `@Anna` a person, whatever notes there are. "See @README" means a file. */
function isTagOrHandle(mention: Mention, guess: PathGuess): boolean {
  return isBareName(guess) && !fillsLine(mention, guess.written) && !endsInPointer(mention.before);
}

function findNearby(importer: Importer, guess: PathGuess): Destination | undefined {
  for (const start of importer.starts) {
    const found = findFile(importer, start, guess.path);
    if (found) return found;
  }
  return undefined;
}

/** People start a note's path at the vault's root, as they do in Obsidian. */
function findFromRoot(importer: Importer, { path, lacksExtension }: PathGuess): Destination | undefined {
  if (!isNote(path) || (lacksExtension && !path.includes("/"))) return undefined;
  return findFile(importer, "", path.replace(/^\//, ""));
}

/** What no way of writing the import would mend. */
function faultOfFile(syntax: ImportSyntax, path: string): ImportFault | undefined {
  if (!syntax.loadsType(path)) return "type";
  return path.includes("#") || (syntax.readsMarkdown && hasMarkup(path)) ? "name" : undefined;
}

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

function faultOfPath(syntax: ImportSyntax, guess: PathGuess, nearby: Destination | undefined): ImportFault {
  if (!nearby) return "start";
  if (!nearby.opensAsWritten) return "spelling";
  return syntax.readsMarkdown && !hasAllowedStart(guess.path) ? "firstCharacter" : "trailing";
}
