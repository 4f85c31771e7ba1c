import { lineCounter } from "../markdown/line_counter.ts";
import type { Note } from "../markdown/parse_note.ts";
import { HIDDEN, proseOf } from "../markdown/prose.ts";
import type { ImportSyntax } from "./import_syntax.ts";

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
