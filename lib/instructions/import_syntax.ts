// How the client reads an `@path`. It has two ways, and tests/e2e/rulebook_test.ts holds both to it.
import { HIDDEN, lineCounter, type Note, proseOf } from "../markdown/mod.ts";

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

/** An `@` in an instruction that may be meant as an import. */
export interface Mention {
  line: number;
  /** What stands before it on its line. */
  before: string;
  /** What follows it on its line. */
  after: string;
  /** It follows a character after which no import may start. */
  lacksBlankBefore: boolean;
  isInHtml: boolean;
  /** The path that the client takes from it, if any. */
  clientPath: string | undefined;
}

/** No path is longer, and the bound keeps a hostile line from taking quadratic time. */
const MAX_PATH = 300;

/** Not an address, and not an `@` that was escaped, struck out or put into code on purpose. */
const AT_SIGN = /(?<![A-Za-z\d\\`~@])@(?=\S)/g;
const HTML_COMMENT = /<!--[^]*?(?:-->|$)/g;

// Each has three groups: what opens it, its text, and what closes it.
const STARRED = /(\*{1,3})(?=[^\s*])([^*]{0,300}[^\s*])(\1)/g;
const UNDERSCORED = /(?<![\p{L}\p{N}_])(_{1,3})(?=[^\s_])(.{0,300}?[^\s_])(\1)(?![\p{L}\p{N}_])/gu;
const LINK = /(\[)([^[\]]{0,300})(\]\([^()]{0,300}\))/g;

/** Each `@` outside code and comments. */
export function readMentions(note: Note, syntax: ImportSyntax): Mention[] {
  const lineAt = lineCounter(note.text);
  const mentions: Mention[] = [];
  for (const block of note.blocks) {
    const source = note.text.slice(block.start, block.end);
    if (block.kind === "code" || !source.includes("@")) continue;

    // What follows a comment is read, though it belongs to the comment's block.
    const isInHtml = block.kind === "html" && !source.startsWith("<!--");
    const visible = block.kind === "html" ? source.replace(HTML_COMMENT, hide) : proseOf(note, block);
    const text = syntax.readsMarkdown ? hideMarkup(visible) : visible;

    for (const { index } of text.matchAll(AT_SIGN)) {
      const lacksBlankBefore = !syntax.startsAfter(text.charAt(index - 1));
      const isRead = !lacksBlankBefore && !(isInHtml && syntax.readsMarkdown);
      mentions.push({
        line: lineAt(block.start + index),
        before: startOfLine(note.text, block.start + index),
        after: restOfLine(source, index),
        lacksBlankBefore,
        isInHtml,
        clientPath: isRead ? syntax.pathIn(restOfLine(text, index)) : undefined,
      });
    }
  }
  return mentions;
}

/** Whether a mention's line holds nothing but the `@` and `written`. */
export function fillsLine({ before, after }: Mention, written: string): boolean {
  return before.trim() === "" && after.trim() === written;
}

/** Whether Markdown takes a part of a path for emphasis, as in `_meta_/a.md`. */
export function hasMarkup(path: string): boolean {
  return hideMarkup(path) !== path;
}

function hideMarkup(text: string): string {
  let result = text;
  for (const markup of [LINK, STARRED, UNDERSCORED]) {
    result = result.replace(markup, (_, opener, inner, closer) => hide(opener) + inner + hide(closer));
  }
  return result;
}

function hide(text: string): string {
  return HIDDEN.repeat(text.length);
}

function startOfLine(text: string, atSign: number): string {
  const before = text.slice(Math.max(atSign - MAX_PATH, 0), atSign);
  return before.slice(before.lastIndexOf("\n") + 1);
}

function restOfLine(text: string, atSign: number): string {
  return text.slice(atSign + 1, atSign + 1 + MAX_PATH).split("\n", 1)[0];
}
