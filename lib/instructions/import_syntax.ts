// How Claude Code reads an `@path`. It has one syntax for files that it loads into a session, and another for commands
// and skills. tests/e2e/rulebook_test.ts compares both with the real client.
import { HIDDEN, lineCounter, type Note, proseOf } from "../markdown/mod.ts";

/** One way of reading an `@path`. */
export interface ImportSyntax {
  /** Whether the client parses the text as Markdown first, which strips emphasis and links and skips HTML blocks. */
  readsMarkdown: boolean;
  /** Whether an import may start after this character. At the start of the text, the character is "". */
  startsAfter(character: string): boolean;
  /** The path that the client takes from the text after an `@`, if any. */
  pathIn(text: string): string | undefined;
  /** Whether the client loads a file of this type. */
  loadsType(path: string): boolean;
  /** Writes a path so that the client reads it correctly, for example with its spaces escaped. */
  spell(path: string): string;
}

/** A path ends at a space that is not escaped as `\ `, or at a backslash, a `#` or Markdown markup. */
const ESCAPED_PATH = new RegExp(String.raw`^(?:\\ |[^\s\\#${HIDDEN}])+`);
const CLOSING_PUNCTUATION = /[.,;:!?)\]}]+$/;
const ALLOWED_START = /^[\w.~/-]/;
/** The client loads only the file types on its list of text types. These are common in vaults and not on that list. */
const UNLOADED_TYPE = /\.(?:markdown|mdx|mdc|canvas|base|pdf|docx|png|jpe?g|gif|webp|svg|bib|tsv|jsonl)$/i;

/** The syntax in root instructions, in rules, and in the files that they import. */
export const SESSION_SYNTAX: ImportSyntax = {
  readsMarkdown: true,
  // The `>` is a blockquote's marker, as in `>@a.md`.
  startsAfter: (character) => character.trim() === "" || character === HIDDEN || character === ">",
  pathIn(text) {
    if (!hasAllowedStart(text)) return undefined;
    return ESCAPED_PATH.exec(text)?.[0].replace(CLOSING_PUNCTUATION, "").replaceAll("\\ ", " ");
  },
  loadsType: (path) => !UNLOADED_TYPE.test(path),
  spell: (path) => (hasAllowedStart(path) ? path : `./${path}`).replaceAll(" ", "\\ "),
};

const QUOTED_PATH = /^"([^"]+)"/;
/** An unquoted path ends at the last ASCII letter or digit before a space. */
const PLAIN_PATH = /^\S+\b/;

/** The syntax in commands and skills, whose text the client reads like a prompt. */
export const PROMPT_SYNTAX: ImportSyntax = {
  readsMarkdown: false,
  startsAfter: (character) => character.trim() === "" || "。、？！".includes(character),
  pathIn: (text) => (QUOTED_PATH.exec(text)?.[1] ?? PLAIN_PATH.exec(text)?.[0])?.split("#")[0],
  loadsType: () => true,
  spell: (path) => path.includes(" ") ? `"${path}"` : path,
};

/** Whether `SESSION_SYNTAX` accepts the path's first character. `@Über.md` has to be written `@./Über.md`. */
export function hasAllowedStart(path: string): boolean {
  return ALLOWED_START.test(path);
}

/** An `@` in an instruction that may be meant as an import. */
export interface Mention {
  line: number;
  /** The text before the `@` on its line. */
  before: string;
  /** The text after the `@` on its line. */
  after: string;
  /** The `@` comes right after a character that keeps the client from seeing an import, as in `(@a.md)`. */
  lacksBlankBefore: boolean;
  isInHtml: boolean;
  /** The path that the client reads here, if any. */
  clientPath: string | undefined;
}

/** No real path is longer. The limit keeps a hostile line from taking quadratic time. */
const MAX_PATH = 300;

/** An `@` that is not in an email address, and was not escaped, struck out or put into code on purpose. */
const AT_SIGN = /(?<![A-Za-z\d\\`~@])@(?=\S)/g;
const HTML_COMMENT = /<!--[^]*?(?:-->|$)/g;

// Each of these patterns has three groups: the opening markup, the text, and the closing markup.
const STARRED = /(\*{1,3})(?=[^\s*])([^*]{0,300}[^\s*])(\1)/g;
const UNDERSCORED = /(?<![\p{L}\p{N}_])(_{1,3})(?=[^\s_])(.{0,300}?[^\s_])(\1)(?![\p{L}\p{N}_])/gu;
const LINK = /(\[)([^[\]]{0,300})(\]\([^()]{0,300}\))/g;

/** Finds each `@` outside code and comments. */
export function readMentions(note: Note, syntax: ImportSyntax): Mention[] {
  const lineAt = lineCounter(note.text);
  const mentions: Mention[] = [];
  for (const block of note.blocks) {
    const source = note.text.slice(block.start, block.end);
    if (block.kind === "code" || !source.includes("@")) continue;

    // The client does read text after an HTML comment, although Markdown puts that text in the comment's block.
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
