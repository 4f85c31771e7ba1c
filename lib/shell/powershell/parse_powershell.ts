import { nested } from "../scope.ts";

/** A piece of a word: text, a variable, a subexpression, a `[type]`, or a member of what stands before it. */
export type Part = string | { variable: string } | { script: Script } | { type: string } | {
  member: string;
  args?: Script;
};

/** A word, a `{ block }`, or one of the operators `,` `&` `>` `>>`. A bare word starts with no quote or sigil. */
export type Term =
  | { kind: "word"; parts: Part[]; bare: boolean }
  | { kind: "block"; body: Script }
  | { kind: "operator"; text: string };

/** Commands or expressions joined by `|`, and the variable or key that takes the result. */
export interface Pipeline {
  assigns?: string;
  elements: Term[][];
}

/** Statements in their order. */
export type Script = Pipeline[];

interface Cursor {
  text: string;
  at: number;
  depth: number;
}

const BLANKS = /(?:[^\S\n]|`\r?\n|<#[^]*?(?:#>|$)|#.*)+/y;
const ASSIGNMENT = /(?:\[[\w.[\]]{1,80}\]\s*)?\$([\w:]+)[ \t]*(?:\+?=|in\b)/iy;
const KEY = /["']?(\w+)["']?[ \t]*=/y;
const VARIABLE = /\$(?:\{([^}]{0,200})\}|((?:\w+:(?=\w))?[\p{L}\d_]+))/uy;

/** Parses PowerShell as far as it takes to see which commands it would run. It accepts any text. */
export function parsePowershell(source: string): Script {
  // PowerShell reads typographic quotes and dashes as plain ones.
  const text = source.replace(/[‘’‚]/g, "'").replace(/[“”„]/g, '"').replace(/(?<=\s)[–—](?=[a-z])/gi, "-");
  return parseScript({ text, at: 0, depth: 0 }, "");
}

function take(cursor: Cursor, pattern: RegExp): RegExpExecArray | null {
  pattern.lastIndex = cursor.at;
  const match = pattern.exec(cursor.text);
  if (match) cursor.at = pattern.lastIndex;
  return match;
}

function parseScript(cursor: Cursor, closer: string, assignment = ASSIGNMENT): Script {
  const script: Script = [];
  let pipeline: Pipeline | undefined;
  let terms: Term[] = [];
  nested(cursor, () => {
    while (take(cursor, BLANKS), cursor.at < cursor.text.length) {
      const char = cursor.text[cursor.at];
      if (char === ")" || char === "}") {
        cursor.at++;
        if (closer) return;
      } else if (take(cursor, /\s*\|(?!\|)\s*/y)) pipeline?.elements.push(terms = []);
      else if (take(cursor, /;|\s+|&&|\|\|/y)) pipeline = undefined;
      else if (!pipeline) script.push(pipeline = { assigns: take(cursor, assignment)?.[1], elements: [terms = []] });
      else if (!take(cursor, /[\d*]?>&\d/y)) terms.push(parseTerm(cursor));
    }
  });
  return script;
}

function parseTerm(cursor: Cursor): Term {
  if (take(cursor, /\{/y)) return { kind: "block", body: parseScript(cursor, "}") };
  const operator = take(cursor, /(,)\s*|(&)|[\d*]?(>>?)/y);
  if (operator) return { kind: "operator", text: operator[1] ?? operator[2] ?? operator[3] };
  const parts: Part[] = [];
  const bare = !/["'$@([]/.test(cursor.text[cursor.at]);
  for (let match;;) {
    const last = parts.at(-1);
    if (!bare && last !== undefined && (match = take(cursor, /(?:\.|::)(\w+)([({])?/y))) {
      const args = match[2] ? parseScript(cursor, ")") : undefined;
      parts.push({ member: match[1], args });
    } else if (typeof last === "object" && take(cursor, /\[[^\]]{0,80}\]/y)) continue;
    else if (last === undefined && (match = take(cursor, /\[([\w.]+)(?:\[\])?\]/y))) parts.push({ type: match[1] });
    else if (last === undefined && (match = take(cursor, /@(\w+)/y))) parts.push({ variable: match[1] });
    else if ((match = take(cursor, /@'[ \t]*\r?\n([^]*?)(?:\r?\n'@|$)|'([^']*(?:''[^']*)*)'?/y))) {
      parts.push(match[1] ?? match[2].replaceAll("''", "'"));
    } else if (take(cursor, /@"[ \t]*\r?\n/y)) parseExpandable(cursor, /\r?\n"@/y, parts);
    else if (take(cursor, /"/y)) parseExpandable(cursor, /"(?!")/y, parts);
    else if (take(cursor, /@\{/y)) {
      parts.push({ type: "hashtable" }, { member: "new", args: parseScript(cursor, "}", KEY) });
    } else if (take(cursor, last === undefined ? /[$@]?\(/y : /\$\(/y)) {
      parts.push({ script: parseScript(cursor, ")") });
    } else if ((match = take(cursor, VARIABLE))) parts.push({ variable: match[1] ?? match[2] });
    else if ((match = take(cursor, /`([^\r\n])|([^\s;|&,(){}>"'$`]+|[$`])/y))) parts.push(match[1] ?? match[2]);
    else return { kind: "word", parts, bare };
  }
}

function parseExpandable(cursor: Cursor, end: RegExp, parts: Part[]): void {
  parts.push("");
  for (let match; cursor.at < cursor.text.length && !take(cursor, end);) {
    if (take(cursor, /\$\(/y)) parts.push({ script: parseScript(cursor, ")") });
    else if ((match = take(cursor, VARIABLE))) parts.push({ variable: match[1] ?? match[2] });
    else if ((match = take(cursor, /`([^])|"(")|([^"$`\r\n]+|[^])/y))) {
      parts.push(match[1] === "n" ? "\n" : match[1] ?? match[2] ?? match[3]);
    }
  }
}
