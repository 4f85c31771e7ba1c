import { nested } from "../limits.ts";
import type { Part, Pipeline, Script, Term } from "./syntax.ts";
import { TOKENS } from "./tokens.ts";

/** Where the parser stands in a text. */
interface Cursor {
  text: string;
  at: number;
  depth: number;
}

const QUOTE_OR_SIGIL = /["'$@([]/;

/** Parses PowerShell as far as it takes to see which commands it would run. It accepts any text. */
export function parsePowershell(source: string): Script {
  // PowerShell reads typographic quotes and dashes as plain ones.
  const text = source
    .replace(/[‘’‚]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/(?<=\s)[–—](?=[a-z])/gi, "-");
  const cursor = { text, at: 0, depth: 0 };
  return nested(cursor, () => parseStatements(cursor, "script"));
}

/** Moves past a token, if it stands at the cursor. */
function take(cursor: Cursor, token: RegExp): RegExpExecArray | null {
  token.lastIndex = cursor.at;
  const match = token.exec(cursor.text);
  if (match) cursor.at = token.lastIndex;
  return match;
}

/** Moves past a token, and gives the first of its groups that took part. */
function takeText(cursor: Cursor, token: RegExp): string | undefined {
  return take(cursor, token)?.slice(1).find((group) => group !== undefined);
}

function isAtEnd(cursor: Cursor): boolean {
  return cursor.at >= cursor.text.length;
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
      // One that closes nothing is passed over.
      if (within !== "script") return script;
    } else if (take(cursor, TOKENS.pipe)) {
      pipeline?.elements.push([]);
    } else if (take(cursor, TOKENS.statementEnd)) {
      pipeline = undefined;
    } else if (!pipeline) {
      pipeline = { assignsTo: takeText(cursor, assignment), elements: [[]] };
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
  const parts: Part[] = [];

  while (true) {
    const previous = parts.at(-1);
    const byPosition = previous ? parseSuffix(cursor, previous, isBare) : parseWordStart(cursor);
    const next = byPosition ?? parseString(cursor) ?? parseUnquoted(cursor);
    if (!next) return { kind: "word", parts, isBare };
    for (const part of next) parts.push(part);
  }
}

// Each of the next four gives the parts that it has read, or undefined if nothing of its kind stands at the cursor.

/** What can only begin a word. */
function parseWordStart(cursor: Cursor): Part[] | undefined {
  const type = takeText(cursor, TOKENS.type);
  if (type) return [{ kind: "type", name: type }];

  const splatted = takeText(cursor, TOKENS.splat);
  if (splatted) return [{ kind: "variable", name: splatted }];

  if (take(cursor, TOKENS.groupStart)) return [{ kind: "subexpression", body: parseBracketed(cursor) }];
  return undefined;
}

/** What can only follow another part. */
function parseSuffix(cursor: Cursor, previous: Part, isBare: boolean): Part[] | undefined {
  // In a bare word, such as `note.md`, a dot is only text.
  const member = isBare ? null : take(cursor, TOKENS.member);
  if (member) {
    const [, name, bracket] = member;
    return [{ kind: "member", name, args: bracket ? parseBracketed(cursor) : [] }];
  }

  // An index is dropped, so that one element stands for any.
  if (previous.kind !== "text" && take(cursor, TOKENS.index)) return [];
  return undefined;
}

function parseString(cursor: Cursor): Part[] | undefined {
  const hereString = takeText(cursor, TOKENS.verbatimHereString);
  if (hereString !== undefined) return [textPart(hereString)];

  const verbatim = takeText(cursor, TOKENS.verbatimString);
  if (verbatim !== undefined) return [textPart(verbatim.replaceAll("''", "'"))];

  if (take(cursor, TOKENS.hereStringStart)) return parseExpandableString(cursor, TOKENS.hereStringEnd);
  if (take(cursor, TOKENS.stringStart)) return parseExpandableString(cursor, TOKENS.stringEnd);
  return undefined;
}

function parseUnquoted(cursor: Cursor): Part[] | undefined {
  // `@{ … }` is given as `[hashtable]::new( … )`.
  if (take(cursor, TOKENS.hashtableStart)) {
    const entries = parseBracketed(cursor, "hashtable");
    return [{ kind: "type", name: "hashtable" }, { kind: "member", name: "new", args: entries }];
  }

  const expansion = parseExpansion(cursor);
  if (expansion) return [expansion];

  const text = takeText(cursor, TOKENS.bareText);
  return text === undefined ? undefined : [textPart(text)];
}

/** The inside of double quotes, up to `end`. */
function parseExpandableString(cursor: Cursor, end: RegExp): Part[] {
  // Even an empty string is a part, so that a member can follow it.
  const parts = [textPart("")];
  while (!isAtEnd(cursor) && !take(cursor, end)) {
    parts.push(parseExpansion(cursor) ?? parseTextInString(cursor));
  }
  return parts;
}

/** `$( … )` or a variable. */
function parseExpansion(cursor: Cursor): Part | undefined {
  if (take(cursor, TOKENS.subexpressionStart)) return { kind: "subexpression", body: parseBracketed(cursor) };

  const name = takeText(cursor, TOKENS.variable);
  return name === undefined ? undefined : { kind: "variable", name };
}

function parseTextInString(cursor: Cursor): Part {
  // Of the special escapes only `n matters, as it can end a statement of an inner script.
  const escaped = takeText(cursor, TOKENS.escapeInString);
  if (escaped !== undefined) return textPart(escaped === "n" ? "\n" : escaped);
  return textPart(takeText(cursor, TOKENS.textInString) ?? "");
}

function textPart(text: string): Part {
  return { kind: "text", text };
}
