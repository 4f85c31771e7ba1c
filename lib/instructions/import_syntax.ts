// How the client reads an `@path`. It has two ways, and tests/e2e/rulebook_test.ts holds both to it.
import { HIDDEN } from "../markdown/prose.ts";

/** One way of reading an `@path`. */
export interface ImportSyntax {
  /** Whether the text is read as Markdown, so that emphasis and links fall away, and blocks of HTML are passed over. */
  readsMarkdown: boolean;
  /** Whether an `@` counts after this character, which is empty at the start. */
  startsAfter(character: string): boolean;
  /** The path that the client takes from the text after an `@`, if any. */
  pathIn(text: string): string | undefined;
  /** Whether the client loads a file of this type. */
  loadsType(path: string): boolean;
  /** A path as it has to be written. */
  spell(path: string): string;
}

/** Up to a blank that is not written `\ `, a backslash, a fragment, or markup. */
const ESCAPED_PATH = new RegExp(String.raw`^(?:\\ |[^\s\\#${HIDDEN}])+`);
const CLOSING_PUNCTUATION = /[.,;:!?)\]}]+$/;
const ALLOWED_START = /^[\w.~/-]/;
/** The client has a list of text types. These are the ones met in a vault that are not on it. */
const UNLOADED_TYPE = /\.(?:markdown|mdx|mdc|canvas|base|pdf|docx|png|jpe?g|gif|webp|svg|bib|tsv|jsonl)$/i;

/** In root instructions, rules, and what they import. */
export const SESSION_SYNTAX: ImportSyntax = {
  readsMarkdown: true,
  // A `>` is what is left of a quote's marker.
  startsAfter: (character) => character.trim() === "" || character === HIDDEN || character === ">",
  pathIn(text) {
    if (!hasAllowedStart(text)) return undefined;
    return ESCAPED_PATH.exec(text)?.[0].replace(CLOSING_PUNCTUATION, "").replaceAll("\\ ", " ");
  },
  loadsType: (path) => !UNLOADED_TYPE.test(path),
  spell: (path) => (hasAllowedStart(path) ? path : `./${path}`).replaceAll(" ", "\\ "),
};

const QUOTED_PATH = /^"([^"]+)"/;
/** Up to the last ASCII letter or digit before a blank. */
const PLAIN_PATH = /^\S+\b/;

/** In commands and skills, whose text the client reads as it does a prompt. */
export const PROMPT_SYNTAX: ImportSyntax = {
  readsMarkdown: false,
  startsAfter: (character) => character.trim() === "" || "。、？！".includes(character),
  pathIn: (text) => (QUOTED_PATH.exec(text)?.[1] ?? PLAIN_PATH.exec(text)?.[0])?.split("#")[0],
  loadsType: () => true,
  spell: (path) => path.includes(" ") ? `"${path}"` : path,
};

/** Whether an import of a root instruction or rule may start as this path does. */
export function hasAllowedStart(path: string): boolean {
  return ALLOWED_START.test(path);
}
