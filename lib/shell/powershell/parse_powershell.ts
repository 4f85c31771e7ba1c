// A tolerant parser for PowerShell. It builds the tree of syntax.ts.
import { nested } from "../limits.ts";
import type { Part, Pipeline, Script, Term } from "./syntax.ts";

/** Where the parser stands in a text. */
interface Cursor {
  text: string;
  at: number;
  depth: number;
}

/**
 * PowerShell's tokens, in which any typographic quote counts as the plain one.
 * Each pattern is sticky, so that it matches only where the parser stands.
 */
const TOKENS = {
  // Between terms

  /** Blanks within a line, a backtick before a blank or a line break, `<# block comments #>` and `# comments`. */
  blanks: /(?:[^\S\n]|`\r?\n|`[^\S\n]|<#[^]*?(?:#>|$)|#.*)+/y,
  closingBracket: /[)}]/y,
  /** A pipe, with any line breaks around it. */
  pipe: /\s*\|(?!\|)\s*/y,
  statementEnd: /;|\s+|&&|\|\|/y,
  /** `$name =`, `$name +=`, `[type] $name =`, or the `$name in` of a foreach. */
  assignment: /(?:\[[\w.[\]]{1,80}\]\s*)?\$([\w:]+)[ \t]*(?:\+?=|in\b)/iy,
  hashtableKey: /["']?(\w+)["']?[ \t]*=/y,
  /** `2>&1`, which writes no file. */
  streamMerge: /[\d*]?>&\d/y,

  // Terms other than words

  blockStart: /\{/y,
  /** A comma, after which a line may break; the call operator; or a redirection, of any stream. */
  operator: /(,)\s*|(&)|[\d*]?(>>?)/y,

  // Parts of words

  /** `.name` or `::name`, and the bracket that opens its arguments. A lone block needs no parentheses. */
  member: /(?:\.|::)(\w+)([({])?/y,
  index: /\[[^\]]{0,80}\]/y,
  type: /\[([\w.]+)(?:\[\])?\]/y,
  splat: /@(\w+)/y,
  /** `(`, `$(` or `@(`. */
  groupStart: /[$@]?\(/y,
  subexpressionStart: /\$\(/y,
  hashtableStart: /@\{/y,
  /** `${any name}`, `$name` or `$scope:name`. */
  variable: /\$(?:\{([^}]{0,200})\}|((?:\w+:(?=\w))?[\p{L}\d_]+))/uy,
  /** A run of plain characters, or a `$` or backtick that starts nothing. */
  bareText: /([^\s;|&,(){}>"“”„'‘’‚‛$`]+|[$`])/y,
  /** Typographic dashes, which start a parameter just as a hyphen does. */
  longDash: /[–—―](?=[a-z][\w-]*(?:[\s:;|&,)}]|$))/iy,
  /** A backtick before a line break continues the line instead. */
  bareEscape: /`(u\{[\da-fA-F]{1,6}\}|[^\r\n])/y,

  // Strings. An unclosed string runs to the end of the text.

  verbatimString: /['‘’‚‛]([^'‘’‚‛]*(?:['‘’‚‛]{2}[^'‘’‚‛]*)*)['‘’‚‛]?/y,
  /** The captured text includes the line break after the opening `@'`. */
  verbatimHereString: /@['‘’‚‛][ \t]*(?=\r?\n)([^]*?)(?:\r?\n['‘’‚‛]@|$)/y,
  stringStart: /["“”„]/y,
  stringEnd: /["“”„](?!["“”„])/y,
  emptyHereString: /@["“”„][ \t]*\r?\n["“”„]@/y,
  hereStringStart: /@["“”„][ \t]*\r?\n/y,
  hereStringEnd: /\r?\n["“”„]@/y,
  escapeInString: /`(u\{[\da-fA-F]{1,6}\}|[^])/y,
  /** A doubled quote (an escaped quote), a run of plain characters, or any single character. */
  textInString: /["“”„](["“”„])|([^"“”„$`\r\n]+|[^])/y,
  textInHereString: /([^$`\r\n]+|[^])/y,
};

const QUOTE_OR_SIGIL = /["“”„'‘’‚‛$@([]/;
const DOUBLED_SINGLE_QUOTE = /['‘’‚‛](['‘’‚‛])/g;
const FIRST_LINE_BREAK = /^\r?\n/;
/** The escapes after a backtick. Any other escaped character stands for itself. */
const ESCAPES: Record<string, string> = {
  0: "\0",
  a: "\x07",
  b: "\b",
  e: "\x1b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};
const LAST_CODE_POINT = 0x10FFFF;

/** Parses PowerShell as far as it takes to see which commands it would run. It accepts any text. */
export function parsePowershell(text: string): Script {
  const cursor = { text, at: 0, depth: 0 };
  return nested(cursor, () => parseStatements(cursor, "script"));
}

/** Parses what follows an opening bracket, up to a closing one of either kind. */
function parseBracketed(cursor: Cursor, within: "brackets" | "hashtable" = "brackets"): Script {
  return nested(cursor, () => parseStatements(cursor, within));
}

function parseStatements(cursor: Cursor, within: "script" | "brackets" | "hashtable"): Script {
  const assignment = within === "hashtable" ? TOKENS.hashtableKey : TOKENS.assignment;
  const script: Script = [];
  let pipeline: Pipeline | undefined;

  while (true) {
    take(cursor, TOKENS.blanks);
    if (isAtEnd(cursor)) return script;

    if (take(cursor, TOKENS.closingBracket)) {
      // A stray closing bracket at the top level is skipped.
      if (within !== "script") return script;
    } else if (take(cursor, TOKENS.pipe)) {
      pipeline?.elements.push([]);
    } else if (take(cursor, TOKENS.statementEnd)) {
      pipeline = undefined;
    } else if (!pipeline) {
      const assignsTo = takeText(cursor, assignment);
      pipeline = { assignsTo, appends: cursor.text.endsWith("+=", cursor.at), elements: [[]] };
      script.push(pipeline);
    } else if (!take(cursor, TOKENS.streamMerge)) {
      pipeline.elements.at(-1)?.push(parseTerm(cursor));
    }
  }
}

function parseTerm(cursor: Cursor): Term {
  if (take(cursor, TOKENS.blockStart)) return { kind: "block", body: parseBracketed(cursor) };

  const operator = takeText(cursor, TOKENS.operator);
  if (operator) return { kind: "operator", text: operator };
  return parseWord(cursor);
}

function parseWord(cursor: Cursor): Term {
  const isBare = !QUOTE_OR_SIGIL.test(cursor.text[cursor.at]);
  const string = parseHereString(cursor) ?? parseString(cursor);
  const parts = string ?? [];

  while (true) {
    const previous = parts.at(-1);
    let next = previous ? parseSuffix(cursor, previous, isBare) : parseWordStart(cursor);
    // A word that starts as a string ends with it. A backslash escapes nothing, so `"a \"b\""` is two words.
    if (!string) next ??= parseString(cursor) ?? parseUnquoted(cursor);
    if (!next) return { kind: "word", parts, isBare };
    for (const part of next) parts.push(part);
  }
}

// The next five functions return the parts that they read, or undefined if the text at the cursor is something else.

/** Parses what can only begin a word: a long dash, `[type]`, `@splat` or `( … )`. */
function parseWordStart(cursor: Cursor): Part[] | undefined {
  if (take(cursor, TOKENS.longDash)) return [textPart(`-${takeText(cursor, TOKENS.bareText)}`)];

  const type = takeText(cursor, TOKENS.type);
  if (type) return [{ kind: "type", name: type }];

  const splatted = takeText(cursor, TOKENS.splat);
  if (splatted) return [{ kind: "variable", name: splatted }];

  if (take(cursor, TOKENS.groupStart)) return [{ kind: "subexpression", body: parseBracketed(cursor) }];
  return undefined;
}

/** Parses what can only follow another part: `.member` or `[index]`. */
function parseSuffix(cursor: Cursor, previous: Part, isBare: boolean): Part[] | undefined {
  // In a bare word, such as `note.md`, a dot is only text.
  const member = isBare ? null : take(cursor, TOKENS.member);
  if (member) {
    const [, name, bracket] = member;
    return [{ kind: "member", name, args: bracket ? parseBracketed(cursor) : [] }];
  }

  // The index is dropped: `$files[0]` is treated as any element of `$files`.
  if (previous.kind !== "text" && take(cursor, TOKENS.index)) return [];
  return undefined;
}

function parseHereString(cursor: Cursor): Part[] | undefined {
  const verbatim = takeText(cursor, TOKENS.verbatimHereString);
  if (verbatim !== undefined) return [textPart(verbatim.replace(FIRST_LINE_BREAK, ""))];

  if (take(cursor, TOKENS.emptyHereString)) return [textPart("")];
  if (!take(cursor, TOKENS.hereStringStart)) return undefined;
  return parseExpandableString(cursor, TOKENS.textInHereString, TOKENS.hereStringEnd);
}

function parseString(cursor: Cursor): Part[] | undefined {
  const verbatim = takeText(cursor, TOKENS.verbatimString);
  if (verbatim !== undefined) return [textPart(verbatim.replace(DOUBLED_SINGLE_QUOTE, "$1"))];

  if (!take(cursor, TOKENS.stringStart)) return undefined;
  return parseExpandableString(cursor, TOKENS.textInString, TOKENS.stringEnd);
}

function parseUnquoted(cursor: Cursor): Part[] | undefined {
  // `@{ … }` is given as `[hashtable]::new( … )`.
  if (take(cursor, TOKENS.hashtableStart)) {
    const entries = parseBracketed(cursor, "hashtable");
    return [{ kind: "type", name: "hashtable" }, { kind: "member", name: "new", args: entries }];
  }

  const expansion = parseExpansion(cursor) ?? parseEscape(cursor, TOKENS.bareEscape);
  if (expansion) return [expansion];

  const text = takeText(cursor, TOKENS.bareText);
  return text === undefined ? undefined : [textPart(text)];
}

/** The inside of double quotes, up to `end`. */
function parseExpandableString(cursor: Cursor, text: RegExp, end: RegExp): Part[] {
  // Even an empty string is a part, so that a member can follow it.
  const parts = [textPart("")];
  while (!isAtEnd(cursor) && !take(cursor, end)) {
    const special = parseExpansion(cursor) ?? parseEscape(cursor, TOKENS.escapeInString);
    parts.push(special ?? textPart(takeText(cursor, text) ?? ""));
  }
  return parts;
}

/** `$( … )` or a variable. */
function parseExpansion(cursor: Cursor): Part | undefined {
  if (take(cursor, TOKENS.subexpressionStart)) return { kind: "subexpression", body: parseBracketed(cursor) };

  const name = takeText(cursor, TOKENS.variable);
  return name === undefined ? undefined : { kind: "variable", name };
}

/** A backtick and one character, or a code point as in `u{e4}. */
function parseEscape(cursor: Cursor, token: RegExp): Part | undefined {
  const escaped = takeText(cursor, token);
  if (escaped === undefined) return undefined;
  if (escaped.length === 1) return textPart(ESCAPES[escaped] ?? escaped);

  const codePoint = parseInt(escaped.slice("u{".length), 16);
  return textPart(String.fromCodePoint(Math.min(codePoint, LAST_CODE_POINT)));
}

function textPart(text: string): Part {
  return { kind: "text", text };
}

/** Moves past a token, if it stands at the cursor. */
function take(cursor: Cursor, token: RegExp): RegExpExecArray | null {
  token.lastIndex = cursor.at;
  const match = token.exec(cursor.text);
  if (match) cursor.at = token.lastIndex;
  return match;
}

/** Moves past a token, and returns its first capture group that matched. */
function takeText(cursor: Cursor, token: RegExp): string | undefined {
  return take(cursor, token)?.slice(1).find((group) => group !== undefined);
}

function isAtEnd(cursor: Cursor): boolean {
  return cursor.at >= cursor.text.length;
}
