import { mayNamePattern } from "../../links/link_index.ts";
import { escapePattern } from "../../text/escape_pattern.ts";
import { linkName, linkPath, type Move, splitPath } from "../../vault/vault_path.ts";

/** Patterns for what a move renames, to be tried on a line in composed Unicode form. */
export interface OldPathPatterns {
  /** A quick test of a whole text. */
  mayOccur: RegExp;
  /** For prose, where a bare word is no path. */
  inProse: RegExp;
  /** For queries and settings, where it may be. */
  inCode: RegExp;
}

const WORD_CHARACTER = String.raw`[\p{L}\p{N}_-]`;
const SLASH = String.raw`[/\\]+`;
/** As it is, percent-encoded, or escaped for an import. */
const BLANK = String.raw`(?: |%20|\\ )`;

/** `MyInbox` is not `Inbox`. */
const NOT_IN_WORD = `(?<!${WORD_CHARACTER})`;
/** `Old/Inbox` is not `Inbox` either, but `$VAULT/Inbox` is. */
const NO_VARIABLE = String.raw`(?<!\$\w*)`;
const NOT_BELOW_FOLDER = `(?<!${NO_VARIABLE}${WORD_CHARACTER}${SLASH})`;
const END_OF_WORD = `(?!${WORD_CHARACTER})`;
/** Nor are `Inbox zero` and `Inbox.png`. */
const END_OF_NAME = String.raw`(?! ?${WORD_CHARACTER}|\.\w)`;
const END_OF_WIKILINK_PATH = String.raw`[\]|#\\]`;

/** The patterns for moves. `files` are the old paths of the vault's files, which tell them from folders. */
export function oldPathPatterns(moves: Move[], files: Set<string>): OldPathPatterns {
  const folders = moves.map(({ from }) => from).filter((path) => !files.has(path));
  const fileMoves = moves.filter(({ from }) => files.has(from));
  const paths = fileMoves.map(({ from }) => from);
  const withSlash = [...folders, ...paths.map(linkPath)].filter((path) => path.includes("/"));
  // A file that keeps its name is still found by that.
  const namesGivenUp = fileMoves.filter(({ from, to }) => linkName(from) !== linkName(to)).map(({ from }) =>
    linkName(from)
  );

  const inProse = [
    atStart(folders) + SLASH, // Inbox/
    atStart(paths) + END_OF_WORD, // Tank.md
    atStart(withSlash) + END_OF_NAME, // Garden/Tank
    String.raw`\[\[` + anyOf(namesGivenUp) + END_OF_WIKILINK_PATH, // [[Tank]]
  ];
  const bareName = atStart([...folders, ...namesGivenUp]) + END_OF_NAME; // "Inbox"
  return {
    mayOccur: mayNamePattern(moves.map(({ from }) => linkName(from))),
    inProse: new RegExp(inProse.join("|"), "iu"),
    inCode: new RegExp([...inProse, bareName].join("|"), "iu"),
  };
}

/** The patterns for a heading, as in `Note#Old`. */
export function oldHeadingPatterns(note: string, heading: string): OldPathPatterns {
  const names = [linkName(note), splitPath(note).name].map((name) => `${name}#${heading}`);
  const pattern = new RegExp(NOT_IN_WORD + anyOf(names) + END_OF_NAME, "iu");
  return { mayOccur: mayNamePattern([heading]), inProse: pattern, inCode: pattern };
}

function atStart(paths: string[]): string {
  return NOT_IN_WORD + NOT_BELOW_FOLDER + anyOf(paths);
}

function anyOf(paths: string[]): string {
  const patterns = paths.map((path) => escapePattern(path.normalize()).replaceAll(" ", BLANK).replaceAll("/", SLASH));
  const matchesNothing = "(?!)";
  return patterns.length > 0 ? `(?:${patterns.join("|")})` : matchesNothing;
}
