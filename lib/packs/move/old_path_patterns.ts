import { escapePattern } from "../../text/escape_pattern.ts";
import { linkName, linkPath, type Move } from "../../vault/vault_path.ts";

/** Patterns for the old paths of a move, to be tried on a line in composed Unicode form. */
export interface OldPathPatterns {
  /** For prose, where a word is no path: `Inbox/`, `Tank.md`, `Garden/Tank` or `[[Tank`. */
  inProse: RegExp;
  /** For queries and settings: also `Inbox` alone, and the name of a file that gets another. */
  inCode: RegExp;
}

const WORD_CHARACTER = String.raw`[\p{L}\p{N}_-]`;
/** Not in the middle of a name, and not below another folder. A variable such as `$VAULT/` may stand before it. */
const AT_START = String.raw`(?<!${WORD_CHARACTER}|(?<!\$\w*)${WORD_CHARACTER}[/\\])`;
const AT_END = `(?!${WORD_CHARACTER})`;
/** "Inbox zero" is another name than "Inbox". */
const AT_END_OF_NAME = String.raw`(?! ?${WORD_CHARACTER}|\.\w)`;
const NOTHING = "(?!)";

/** Makes the patterns. `files` are the old paths of the vault's files, which tell them from folders. */
export function oldPathPatterns(moves: Move[], files: Set<string>): OldPathPatterns {
  const folders = moves.map(({ from }) => from).filter((path) => !files.has(path));
  const movedFiles = moves.filter(({ from }) => files.has(from));
  const paths = movedFiles.map(({ from }) => from);
  const nested = [...folders, ...paths.map(linkPath)].filter((path) => path.includes("/"));
  const lostNames = movedFiles.filter(({ from, to }) => linkName(from) !== linkName(to)).map(({ from }) =>
    linkName(from)
  );

  const inProse = [
    `${AT_START}(?:${anyOf(folders)}[/\\\\]|${anyOf(paths)}${AT_END}|${anyOf(nested)}${AT_END_OF_NAME})`,
    String.raw`\[\[${anyOf(lostNames)}[\]|#\\]`,
  ].join("|");
  const asWord = `${AT_START}${anyOf([...folders, ...lostNames])}${AT_END_OF_NAME}`;
  return { inProse: new RegExp(inProse, "iu"), inCode: new RegExp(`${inProse}|${asWord}`, "iu") };
}

function anyOf(paths: string[]): string {
  const patterns = paths.map((path) =>
    escapePattern(path.normalize()).replaceAll(" ", "(?: |%20|\\\\ )").replaceAll("/", "[/\\\\]+")
  );
  return `(?:${patterns.join("|") || NOTHING})`;
}
