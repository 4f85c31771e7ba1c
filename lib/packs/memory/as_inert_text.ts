import { stripCode } from "../../markdown/strip_code.ts";
import { withoutControls } from "../../text/one_line.ts";

/** What starts a tag, a link or embed, HTML, or a comment; or else a character that is escaped already. */
const MARKUP_START = /\\[^]|#(?=[^\s#])|\[|<|%(?=%)/g;

/** A fence with a language, also in a list or quote. Plugins run the blocks of their languages, such as `dataviewjs`. */
const FENCE_WITH_LANGUAGE = /^([ \t>*+\-\d.)]*(?:`{3,}(?=[^`\n]*$)|~{3,}))[ \t]*(?=[^\s~])/gm;

/** What leads up to the spot where plugins know their commands in code: Dataview's `=` and `$=`, Templater's `<%`. */
const BEFORE_COMMAND = /(?:^[ \t>]*|`[ \t]*)(?=\$?=)|<(?=%)/gm;
/** It cannot be seen, and no plugin skips it. */
const WORD_JOINER = "\u2060";

/** A chat's text as Markdown that adds no tag or link to the vault, and that neither a plugin nor a terminal acts on. */
export function asInertText(source: string): string {
  const text = withoutControls(source).replace(FENCE_WITH_LANGUAGE, "$1text ");
  return withCommandsBroken(withMarkupEscaped(text));
}

function withMarkupEscaped(text: string): string {
  const prose = stripCode(text);
  return text.replace(MARKUP_START, (start, at) => {
    const isInCode = prose[at] !== text[at];
    return isInCode || start.startsWith("\\") ? start : `\\${start}`;
  });
}

function withCommandsBroken(text: string): string {
  const prose = stripCode(text);
  return text.replace(BEFORE_COMMAND, (lead, at) => {
    const next = at + lead.length;
    // Templater does not mind a backslash either.
    const isLive = lead === "<" || prose[next] !== text[next];
    return isLive ? lead + WORD_JOINER : lead;
  });
}
